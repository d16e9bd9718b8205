"""A player's hand, and its legal moves as one small part.

The hand is the same whoever is to move: static/js/tables/offers.js marks what can be tapped.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.learning.table.locks import Lock
from games.rules.entries import Card, Json, Move, Seat
from games.socartes.rules import Ask, Companion, Give, Joker, View
from games.socartes.rules.cards import CARDS_OF, FAMILY_CARDS, Family, family_of, is_companion
from games.socartes.table import names
from games.socartes.table.faces import Face, Faces, is_wordy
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


class Slot(NamedTuple):
    face: Face
    held: bool
    spent: bool = False  # a companion whose family is laid
    by_clue: bool = False
    lock: Lock = Lock.OPEN

    @property
    def prompt(self) -> str:
        """What the second tap answers, for a card that can be played."""
        face = self.face
        if not self.held:
            wish = names.wish(face, self.by_clue, alone=True, quoted=True)
            return names.filled(_("Whom do you ask for %(wish)s?"), wish=wish)
        if face.kind == "joker":
            return _("Joker! From whom do you take a card, unseen?")
        if face.family and face.kind == "companion":
            question = _("Whom do you ask for any card from %(the_family)s?")
            return names.filled(question, the_family=names.the_family(face.family))
        return ""


class Hand:
    """Most moves leave most of a hand as it was, so its parts are kept from one to the next."""

    def __init__(self, view: View, faces: Faces, by_clue: bool, by_answer: bool) -> None:
        self.view, self.faces, self.by_clue, self.by_answer = view, faces, by_clue, by_answer
        self._cards, self._laid = set[Card](), 0  # what the parts were made from
        self._locks: Mapping[Card, Lock] = {}
        # A part for every family in play, empty unless held, so that ids stay put.
        self._families = {letter: self._family(letter) for letter in faces.families}
        self._parts = self._all_parts()

    def parts(self, locks: Mapping[Card, Lock]) -> list[Part]:
        """`locks` lists the locked cards."""
        moved = self._cards ^ self.view.hand
        if locks != self._locks:
            moved |= {card for card, _lock in locks.items() ^ self._locks.items()}
            self._locks = locks
        if moved or self._laid != len(self.view.laid):
            self._cards, self._laid = set(self.view.hand), len(self.view.laid)
            for letter in set(map(family_of, moved & FAMILY_CARDS)):
                self._families[letter] = self._family(letter)
            self._parts = self._all_parts()
        return self._parts

    def _all_parts(self) -> list[Part]:
        laid = {family for _seat, family in self.view.laid}
        extras = [
            Slot(self.faces.of(card), True, is_companion(card) and family_of(card) in laid)
            for card in sorted(self._cards - FAMILY_CARDS)
        ]
        special = {"slots": extras, "wordy": is_wordy([slot.face for slot in extras], columns=6)}
        empty = {"empty": not self._cards}
        return [
            Part("no-cards", "socartes/_no_cards.html", empty, "hand", recurs=True),
            Part("extras", "socartes/_extras.jinja", special, "hand"),
            *self._families.values(),
        ]

    def _slot(self, face: Face) -> Slot:
        lock = self._locks.get(face.id, Lock.OPEN)
        return Slot(face, face.id in self._cards, by_clue=self.by_clue, lock=lock)

    def _family(self, letter: Family) -> Part:
        context: dict[str, object] = {}
        if held := self._cards.intersection(CARDS_OF[letter]):
            faces = self.faces.of_family(letter)
            context = {
                "family": self.faces.families[letter],
                "slots": [self._slot(face) for face in faces],
                "wordy": is_wordy(faces, self.by_clue or self.by_answer),
                "held": len(held),
                "by_clue": self.by_clue,
                "by_answer": self.by_answer,
            }
        return Part(f"family-{letter}", "socartes/_family.jinja", context, "hand")
