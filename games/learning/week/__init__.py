"""What a leader sets for a group: the deck of the week, and a revision."""
