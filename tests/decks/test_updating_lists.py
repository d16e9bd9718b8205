"""Updating a list of words that was cut into families."""
