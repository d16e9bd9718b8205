"""A hand's total, as the lines of a sum. Pages show these very lines, so they cannot disagree."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from games.rules.entries import Card
from games.soft_poker.rules.cards import ACE, KING, RANKS, rank_of, suit_of

POINTS = dict(zip(RANKS, [*range(1, 13), 15], strict=True))
SUIT_POINTS = {"S": 1, "H": 2, "D": 3, "C": 4}


class Reason(Enum):
    BOTH_CARDS = auto()  # the suits differ, so both cards count
    TABLE_SUIT = auto()  # and so does the table card's suit
    HAND_ALONE = auto()  # the suits match
    LOWER_CARD = auto()  # and the table card is worth less
    TABLE_KING = auto()
    HAND_KING = auto()
    FINAL_FOR_KING = auto()  # the final card has the King's suit, and counts in its place
    FINAL_MATCHES = auto()
    FINAL_DIFFERS = auto()
    KING_AND_ACE = auto()


class Line(NamedTuple):
    reason: Reason
    amounts: tuple[int, ...]


def reckon(hand: Card, table: Card, final: Card | None) -> list[Line]:
    """The lines of the total. With no final card, those of the pair alone."""
    same_suit = final is not None and suit_of(final) == suit_of(hand)
    if rank_of(hand) != KING:
        lines = _pair(hand, table)
        if same_suit:
            lines.append(Line(Reason.FINAL_MATCHES, (-3,)))
        elif final:
            lines.append(Line(Reason.FINAL_DIFFERS, (2,)))
    elif final and same_suit:
        lines = [Line(Reason.FINAL_FOR_KING, (POINTS[rank_of(final)],))]
    else:
        lines = [Line(Reason.HAND_KING, (POINTS[KING],))]
    if {rank_of(hand), rank_of(table)} == {KING, ACE}:
        lines.append(Line(Reason.KING_AND_ACE, (-4,)))
    return lines


def add_up(lines: Iterable[Line]) -> int:
    return sum(amount for line in lines for amount in line.amounts)


def total(hand: Card, table: Card, final: Card) -> int:
    return add_up(reckon(hand, table, final))


def points_beside(card: Card, other: Card) -> int:
    """What a card is worth in a pair with `other`."""
    if rank_of(card) == ACE and rank_of(other) in "23456789":
        return 2
    return POINTS[rank_of(card)]


def _pair(hand: Card, table: Card) -> list[Line]:
    if rank_of(table) == KING:
        return [Line(Reason.TABLE_KING, (POINTS[KING],))]
    own, taken = points_beside(hand, table), points_beside(table, hand)
    if suit_of(table) != suit_of(hand):
        return [
            Line(Reason.BOTH_CARDS, (own, taken)),
            Line(Reason.TABLE_SUIT, (SUIT_POINTS[suit_of(table)],)),
        ]
    alone = Line(Reason.HAND_ALONE, (own,))
    return [alone, Line(Reason.LOWER_CARD, (-2,))] if taken < own else [alone]
