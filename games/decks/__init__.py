"""Collections, families, cards and their pictures."""
