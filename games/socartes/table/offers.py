"""The legal moves as one part, from which static/js/tables/offers.js marks what can be tapped."""

from collections import defaultdict
from collections.abc import Sequence

from games.rules.entries import Card, Json, Move, Seat
from games.socartes.rules import Ask, Companion, Give, Joker
from games.tables.pages.parts import Part

_NO_OFFERS = Part("offers", "socartes/_offers.jinja", {}, recurs=True)


def offers_part(legal: Sequence[Move], moves_played: int) -> Part:
    """`moves_played` has it sent at each of a player's moves, even with the same offers."""
    if not legal:
        return _NO_OFFERS
    context = {"offers": _offers(legal), "moves_played": moves_played}
    return Part("offers", "socartes/_offers.jinja", context)


def _offers(legal: Sequence[Move]) -> list[Json]:
    """Each is a type of move, with any of its `cards` at any of its `targets` if it takes them."""
    targets = defaultdict[tuple[str, Card], list[Seat]](list)
    gifts: list[Card] = []
    offers: list[Json] = []
    for move in legal:
        if isinstance(move, (Ask, Joker, Companion)):
            targets[move.type, move.card].append(move.target)
        elif isinstance(move, Give):
            gifts.append(move.card)
        else:
            offers.append({"type": move.type})
    if gifts:
        offers.append({"type": Give.type, "cards": gifts, "reveal": True})
    cards = defaultdict[tuple[str, tuple[Seat, ...]], list[Card]](list)
    for (kind, card), seats in targets.items():
        cards[kind, tuple(seats)].append(card)
    offers += (
        {"type": kind, "cards": cards[kind, seats], "targets": seats} for kind, seats in cards
    )
    return offers
