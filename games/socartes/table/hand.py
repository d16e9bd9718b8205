"""A player's hand, family by family. It is the same whoever is to move: see offers.py."""

from typing import NamedTuple

from games.rules.entries import Card
from games.socartes.rules import View
from games.socartes.rules.cards import CARDS_OF, FAMILY_CARDS, Family, family_of, is_companion
from games.socartes.table.faces import Face, Faces
from games.tables.pages.parts import Part


class Slot(NamedTuple):
    face: Face
    held: bool
    spent: bool = False  # a companion whose family is laid
    by_clue: bool = False


class Hand:
    """Most moves leave most of a hand as it was, so its parts are kept from one to the next."""

    def __init__(self, view: View, faces: Faces, by_clue: bool) -> None:
        self.view, self.faces, self.by_clue = view, faces, by_clue
        self._cards, self._laid = set[Card](), 0  # what the parts were made from
        # A part for every family in play, empty unless held, so that ids stay put.
        self._families = {letter: self._family(letter) for letter in faces.families}
        self._parts = self._all_parts()

    def parts(self) -> list[Part]:
        moved = self._cards ^ self.view.hand
        if moved or self._laid != len(self.view.laid):
            self._cards, self._laid = set(self.view.hand), len(self.view.laid)
            for letter in set(map(family_of, moved & FAMILY_CARDS)):
                self._families[letter] = self._family(letter)
            self._parts = self._all_parts()
        return self._parts

    def _all_parts(self) -> list[Part]:
        laid = {family for _, family in self.view.laid}
        extras = [
            Slot(self.faces.of(card), True, is_companion(card) and family_of(card) in laid)
            for card in sorted(self._cards - FAMILY_CARDS)
        ]
        empty = {"empty": not self._cards}
        return [
            Part("no-cards", "socartes/_no_cards.html", empty, "hand", recurs=True),
            Part("extras", "socartes/_extras.jinja", {"slots": extras}, "hand"),
            *self._families.values(),
        ]

    def _family(self, letter: Family) -> Part:
        context: dict[str, object] = {}
        if held := self._cards.intersection(CARDS_OF[letter]):
            context = {
                "family": self.faces.families[letter],
                "slots": [
                    Slot(face, face.id in held, by_clue=self.by_clue)
                    for face in self.faces.of_family(letter)
                ],
                "held": len(held),
                "by_clue": self.by_clue,
            }
        return Part(f"family-{letter}", "socartes/_family.jinja", context, "hand")
