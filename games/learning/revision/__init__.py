"""A few minutes of questions, alone."""
