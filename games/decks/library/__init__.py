"""Finds pictures from French and English words. Its indexes are built when first needed."""

from games.decks.library.lexicon import guess_language, is_word
from games.decks.library.picker import Found, search
from games.decks.library.suggestions import suggest, suggest_by_clues, suggest_emblem

__all__ = [
    "Found",
    "guess_language",
    "is_word",
    "search",
    "suggest",
    "suggest_by_clues",
    "suggest_emblem",
]
