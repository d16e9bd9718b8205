"""A tournament’s pages."""
