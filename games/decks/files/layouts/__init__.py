"""The ways in which people lay a deck out in a sheet."""
