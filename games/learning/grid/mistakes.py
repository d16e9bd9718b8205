"""What a card is mistaken for, with the spellings of one mistake counted together."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from games.decks.faces import CardFace, FamilyFace
from games.decks.words import card_key
from games.learning.spelling import loosely


class Mistake(NamedTuple):
    given: str
    children: int


def mistakes_in(said: Iterable[str], card: CardFace, family: FamilyFace) -> list[Mistake]:
    """Of one wrong answer from each child. The commonest first, each in its commonest spelling."""
    # Two of the family's names stay two mistakes, however close: « a » and « à ».
    names = {card_key(each.name): each.name for each in family.cards if each.name != card.name}
    close = {loosely(name, family): name for name in names.values()}
    spellings = defaultdict[str, Counter[str]](Counter)
    for given in said:
        loose = loosely(given, family)
        name = names.get(card_key(given)) or close.get(loose)
        spellings[name or loose][name or given] += 1
    mistakes = (
        Mistake(max(sorted(counts), key=counts.__getitem__), counts.total())
        for counts in spellings.values()
    )
    return sorted(mistakes, key=lambda mistake: (-mistake.children, mistake.given))
