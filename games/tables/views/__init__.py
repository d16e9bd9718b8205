"""Pages, and what their buttons send."""
