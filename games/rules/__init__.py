"""What the rules of all games share, and their records, in plain Python."""
