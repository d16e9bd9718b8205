"""Families of the right size: cutting a long list, joining respelt halves, and naming odd ones."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from rapidfuzz.fuzz import ratio

from games.decks.files.deck import FileFamily, Problem
from games.decks.limits import FAMILY_NAME_LENGTH
from games.decks.words import card_key, plain, shortened
from games.rules.families import COLLECTION_FAMILY_SIZES, DEFAULT_FAMILY_SIZE

LEAST, MOST = COLLECTION_FAMILY_SIZES[0], COLLECTION_FAMILY_SIZES[-1]
MOST_COMPARED = 100  # families, in search of a slip in a name
_PARTS = 100_000  # a part's place is past that of any family


def cut_up(family: FileFamily, size: int) -> list[FileFamily]:
    """In order. One or two cards that are over join the last family, if it has room."""
    cards = [card for card in family.cards if not card.companion]
    parts = [cards[start : start + size] for start in range(0, len(cards), size)] or [[]]
    if len(parts) > 1 and len(parts[-1]) < LEAST and size + len(parts[-1]) <= MOST:
        parts[-2:] = [parts[-2] + parts[-1]]
    parts[-1] += [card for card in family.cards if card.companion]
    stem = shortened(family.name, FAMILY_NAME_LENGTH - 5)
    return [
        replace(
            family,
            row=part[0].row if part else family.row,
            name=f"{stem} {number}" if len(parts) > 1 else family.name,
            cards=part,
            removes=[],  # or all the parts would share one list
            place=str((int(family.place) + 1) * _PARTS + number),
            to_name=True,
        )
        for number, part in enumerate(parts, 1)
    ]


def respelt(families: Sequence[FileFamily]) -> list[FileFamily]:
    """« PLANETES » completes « Planètes ». But « Son é » and « Son è » are two families."""
    spellings = Counter(plain(family.name) for family in families)
    usual = _usual_size([family for family in families if spellings[plain(family.name)] == 1])
    kept: list[FileFamily] = []
    spelt: dict[str, FileFamily] = {}
    for family in families:
        first = spelt.setdefault(plain(family.name) or family.name, family)
        if first is not family and _are_halves(first, family, usual):
            first.cards = sorted(first.cards + family.cards, key=lambda card: card.row)
        else:
            kept.append(family)
    return kept


def size_problems(families: Sequence[FileFamily], side_by_side: bool) -> Iterator[Problem]:
    """Side by side in a wide table, a family of another size has likely lost or gained a cell."""
    usual = _usual_size(families)
    for family in families:
        blanks = {"name": family.name, "count": family.size, "usual": usual}
        if family.size not in COLLECTION_FAMILY_SIZES:
            message = ngettext(
                "« %(name)s » has %(count)d card; a family needs 3 to 12.",
                "« %(name)s » has %(count)d cards; a family needs 3 to 12.",
                family.size,
            )
            yield Problem(family.row, message % blanks)
        elif side_by_side and family.size != usual:
            message = _("« %(name)s » has %(count)d cards, where its neighbours have %(usual)d.")
            yield Problem(family.row, message % blanks)
    small = [family for family in families if family.size < max(usual, DEFAULT_FAMILY_SIZE)]
    for pair in combinations(sorted(small, key=lambda family: family.size)[:MOST_COMPARED], 2):
        few, more = pair
        alike = ratio(plain(few.name), plain(more.name)) >= 85 and not few.to_name
        numbered = re.findall(r"\d+", few.name) != re.findall(r"\d+", more.name)
        if alike and not numbered and _are_halves(few, more, usual):
            message = _("« %(name)s » may be a slip for « %(other)s ».")
            yield Problem(few.row, message % {"name": few.name, "other": more.name})


def _are_halves(one: FileFamily, other: FileFamily, usual: int) -> bool:
    total, cards = one.size + other.size, (*one.cards, *other.cards)
    different = {(card_key(card.name), card.clue) for card in cards if not card.companion}
    whole = (
        total in COLLECTION_FAMILY_SIZES if min(one.size, other.size) < LEAST else total == usual
    )
    return whole and len(different) == total


def _usual_size(families: Sequence[FileFamily]) -> int:
    sizes = Counter(family.size for family in families if family.size in COLLECTION_FAMILY_SIZES)
    return max(sizes, key=lambda size: (sizes[size], size == DEFAULT_FAMILY_SIZE), default=0)
