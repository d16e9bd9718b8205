"""Tests that need PostgreSQL, and most of them Redis too."""
