"""What a card is mistaken for, with the spellings of one mistake counted together."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.decks.faces import CardFace, FamilyFace
from games.decks.words import card_key
from games.learning.spelling import loosely


class Mistake(NamedTuple):
    given: str
    children: int


def mistakes_in(said: Iterable[Sequence[str]], card: CardFace, family: FamilyFace) -> list[Mistake]:
    """Of what each child said, the commonest first. A child counts once for each mistake."""
    # Two of the family's names stay two mistakes, however close: « a » and « à ».
    names = {card_key(each.name): each.name for each in family.cards if each.name != card.name}
    close = {loosely(name, family): name for name in names.values()}
    spellings = defaultdict[str, Counter[str]](Counter)
    for answers in said:
        own = dict[str, str]()
        for given in answers:
            loose = loosely(given, family)
            name = names.get(card_key(given)) or close.get(loose)
            own.setdefault(name or loose, name or given)
        for mistake, spelling in own.items():
            spellings[mistake][spelling] += 1
    mistakes = (
        Mistake(max(sorted(counts), key=counts.__getitem__), counts.total())
        for counts in spellings.values()
    )
    return sorted(mistakes, key=lambda mistake: (-mistake.children, mistake.given))
