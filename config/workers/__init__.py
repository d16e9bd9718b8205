"""Celery: in one process, on Redis, and as a cluster on one machine."""
