"""Static files, emoji and our own drawings, which are served before Django's middleware."""
