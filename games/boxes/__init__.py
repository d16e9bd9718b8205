"""One package a game: how it is set up, told and shown at a table."""
