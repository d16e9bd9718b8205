"""Mails that tell someone who asked for them that a game is waiting for their move."""
