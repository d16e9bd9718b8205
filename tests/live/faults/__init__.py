"""Kills each process in the middle of play, and checks that no move is lost."""
