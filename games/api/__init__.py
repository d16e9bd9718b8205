"""The HTTP API, over the same actions as the pages."""
