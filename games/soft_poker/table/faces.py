"""From a card's id to its name, and to where its picture puts each pip."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.rules.entries import Card
from games.soft_poker.rules.cards import Suit, rank_of, suit_of

# On a card of 100 by 140. The upper half only: the lower is the same, upside down.
_CORNERS, _SIDES, _CENTRE = [(36, 27), (64, 27)], [(36, 70), (64, 70)], [(50, 70)]
_FOUR_ROWS = [*_CORNERS, (36, 56), (64, 56)]
# By rank: the size of a pip, those that are mirrored, and those that are not.
_PIPS: dict[str, tuple[int, list[tuple[int, int]], list[tuple[int, int]]]] = {
    "A": (50, [], _CENTRE),
    "2": (30, [(50, 38)], []),
    "3": (28, [(50, 32)], _CENTRE),
    "4": (23, [(37, 36), (63, 36)], []),
    "5": (23, [(37, 36), (63, 36)], _CENTRE),
    "6": (22, _CORNERS, _SIDES),
    "7": (22, _CORNERS, [*_SIDES, (50, 48)]),
    "8": (22, [*_CORNERS, (50, 48)], _SIDES),
    "9": (19, _FOUR_ROWS, _CENTRE),
    "T": (19, [*_FOUR_ROWS, (50, 41)], []),
}

_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_AS_TEXT = "\ufe0e"  # or else phones draw an emoji

Pip = tuple[int, int, int]  # left, top, size


def suit_name(suit: Suit) -> str:
    return {"S": _("spades"), "H": _("hearts"), "D": _("diamonds"), "C": _("clubs")}[suit]


def suit_sign(suit: Suit) -> str:
    """It goes beside the word "suit": to a French child, « couleur » means red or black."""
    return _SIGNS[suit] + _AS_TEXT


def without_signs(words: str) -> str:
    """For a voice, which would say "black heart suit"."""
    return re.sub(rf"\s.{_AS_TEXT}", "", words)


def rank_name(rank: str) -> str:
    names = {"A": _("Ace"), "T": "10", "J": _("Jack"), "Q": _("Queen"), "K": _("King")}
    return names.get(rank, rank)


@dataclass(frozen=True, slots=True)
class Face:
    id: Card

    @property
    def rank(self) -> str:
        return rank_of(self.id)

    @property
    def suit(self) -> Suit:
        return suit_of(self.id)

    @property
    def index(self) -> str:
        """What its corner says."""
        letters = {
            "T": "10",
            "J": pgettext("on a Jack", "J"),
            "Q": pgettext("on a Queen", "Q"),
            "K": pgettext("on a King", "K"),
        }
        return letters.get(self.rank, self.rank)

    @property
    def the_rank(self) -> str:
        """With its article, which in French depends on the rank."""
        names = {"A": _("the Ace"), "J": _("the Jack"), "Q": _("the Queen"), "K": _("the King")}
        return names.get(self.rank) or _("the %(number)s") % {"number": rank_name(self.rank)}

    @property
    def name(self) -> str:
        return _("%(rank)s of %(suit)s") % {"rank": self.the_rank, "suit": suit_name(self.suit)}

    @property
    def is_court(self) -> bool:
        return self.rank not in _PIPS

    @property
    def pips(self) -> tuple[list[Pip], list[Pip]]:
        """The upright ones, then those to show upside down."""
        size, mirrored, others = _PIPS.get(self.rank, (0, [], []))
        boxes = [(x - size // 2, y - size // 2, size) for x, y in (*mirrored, *others)]
        return boxes, boxes[: len(mirrored)]


def face_of(card: Card | None) -> Face | None:
    """`None` stays `None`, which templates render as a card's back."""
    return Face(card) if card else None
