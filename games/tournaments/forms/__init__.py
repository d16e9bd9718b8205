"""The questions that organising a tournament asks."""
