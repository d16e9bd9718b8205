"""Finds the expert's weights by playing: `python -m games.socartes.bots.tuning`."""
