"""Finds the expert's weights by playing: `python -m games.bots.socartes.tuning`."""
