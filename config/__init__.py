"""Wires the rooms together: settings, URLs, ASGI, Celery and the `tablee` command."""

import os

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
