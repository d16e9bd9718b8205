"""Questions on cards, the log of answers, revision, and what a class knows."""
