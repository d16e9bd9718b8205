"""The pictures of the library that may stand for a person."""

from functools import cache

from games.decks.library import Found, search
from games.decks.library.catalogue import entries, is_mild

SHOWN = 48
# Fit for a lesson's card, but not for a face. The last is how tables draw an erased account.
_UNFIT = frozenset("🏹🪓🪃💉💊🍆🍑👅🚽🪒👎👤")


def _fits(picture: str) -> bool:
    return is_mild(picture) and picture[:1] not in _UNFIT


@cache
def avatars() -> frozenset[str]:
    return frozenset(entry.picture for entry in entries() if entry.picture and _fits(entry.picture))


def find_avatars(query: str, language: str) -> list[Found]:
    return [found for found in search(query, language, 2 * SHOWN) if _fits(found.picture)][:SHOWN]
