"""Photos that people send for their cards."""
