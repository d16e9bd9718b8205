"""Django's PostgreSQL backend, which it looks for in `base`."""
