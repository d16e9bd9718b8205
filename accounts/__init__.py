"""People and guests. This package knows nothing of games."""
