"""A player's hand, family by family, with what each card does when tapped."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from games.boxes.socartes.faces import Face, Faces
from games.rules.entries import Card, Move
from games.rules.socartes import View
from games.rules.socartes.cards import CARDS_OF, FAMILY_CARDS, family_of, is_companion
from games.tables.parts import Part


class Tap(NamedTuple):
    """A legal move, less its target if it has one to choose."""

    type: str
    move: str
    targets: str


class Slot(NamedTuple):
    face: Face
    held: bool
    tap: Tap | None
    spent: bool = False  # a companion whose family is laid
    by_clue: bool = False


def taps_by_card(legal: Sequence[Move]) -> dict[Card | None, Tap]:
    """Passing, which takes no card, is under `None`."""
    taps: dict[Card | None, Tap] = {}
    for card, tap in map(_tap_for, legal):
        if known := taps.get(card):
            tap = Tap(tap.type, tap.move, f"{known.targets} {tap.targets}")
        taps[card] = tap
    return taps


@lru_cache(maxsize=4096)
def _tap_for(move: Move) -> tuple[Card | None, Tap]:
    data = move.to_json()
    target = str(data.pop("target", ""))
    return data.get("card"), Tap(move.type, json.dumps(data), target)


def hand_parts(view: View, faces: Faces, taps: dict[Card | None, Tap], by_clue: bool) -> list[Part]:
    """A part for every family in play, empty unless held, so that ids stay put."""
    laid = {family for _, family in view.laid}
    extras = [
        Slot(faces.of(card), True, taps.get(card), is_companion(card) and family_of(card) in laid)
        for card in sorted(view.hand - FAMILY_CARDS)
    ]
    parts = [Part("extras", "socartes/_extras.jinja", {"slots": extras}, "hand")]
    for letter, family in faces.families.items():
        held = view.hand.intersection(CARDS_OF[letter])
        context: dict[str, object] = {}
        if held:
            slots = [
                Slot(faces.of(card), card in held, taps.get(card), False, by_clue)
                for card in CARDS_OF[letter]
            ]
            context = {"family": family, "slots": slots, "held": len(held), "by_clue": by_clue}
        parts.append(Part(f"family-{letter}", "socartes/_family.jinja", context, "hand"))
    return parts
