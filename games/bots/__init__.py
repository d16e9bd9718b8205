"""What the bots of all games share, in plain Python. A bot sees only its seat's events."""
