"""A group's pages, and its leader's, which show its tables, its collections and its stats."""
