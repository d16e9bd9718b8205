"""Tournaments: entries, rounds and standings. Tables never import this package."""
