"""The admin panel: what all its pages share, and its pages for people."""

from accounts.admin import people  # noqa: F401
