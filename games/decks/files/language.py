"""A deck's language, when its file does not say."""

from collections.abc import Sequence

from games.decks import library
from games.decks.files.layouts.verbs import first_form


def language_by_words(titles: list[str], families: Sequence[list[str]], usual: str) -> str:
    """It is `usual`, unless the names of the families and of their cards show another."""
    starts = [names[:3] for names in families if len(names) >= 3]
    if len(starts) > 1 and first_form(starts) is not None:
        return "en"  # irregular verbs, which the picture library does not know
    words = titles + [name for names in families for name in names]
    return library.guess_language(words[:1000], usual)
