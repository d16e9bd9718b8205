"""Finds pictures from French and English words. Its indexes are built when first needed."""

from games.decks.library.lexicon import is_word, likely_language
from games.decks.library.picker import Found, search
from games.decks.library.suggestions import suggest, suggest_emblem

__all__ = ["Found", "is_word", "likely_language", "search", "suggest", "suggest_emblem"]
