"""The admin panel's pages for decks."""

from games.decks.admin import collections, families  # noqa: F401
