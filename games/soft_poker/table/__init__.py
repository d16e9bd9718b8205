"""Soft poker at a table: its form, its cards, its sums and its scene."""
