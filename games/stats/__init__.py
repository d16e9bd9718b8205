"""Ratings, profiles, albums and leaderboards, all derived from finished games."""
