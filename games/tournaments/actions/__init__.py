"""Every change to a tournament. Each takes the tournament’s lock, and only then a table’s."""
