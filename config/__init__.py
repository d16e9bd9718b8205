"""Wires the apps together: settings, URLs, ASGI, Celery and the `tablee` command."""

import gc
import os

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
# A collection walks all that was made since the last, and imports and moves leave it nothing.
gc.set_threshold(100_000, 5, 10)
