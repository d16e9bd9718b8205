"""People and guests. This room knows nothing of games."""
