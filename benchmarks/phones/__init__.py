"""Pupils on phones that behave as the pages’ scripts do, and one on a real Chromium."""
