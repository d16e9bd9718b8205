"""Seasons: series of tournaments whose places add up."""
