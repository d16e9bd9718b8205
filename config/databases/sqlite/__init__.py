"""Django's SQLite backend, which it looks for in `base`."""
