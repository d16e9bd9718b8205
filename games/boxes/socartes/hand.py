"""A player's hand, family by family, with what each card does when tapped."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from games.boxes.socartes.faces import Face, Faces
from games.rules.entries import Card, Move
from games.rules.socartes import View
from games.rules.socartes.cards import CARDS_OF, FAMILY_CARDS, family_of, is_companion
from games.tables.parts import Part


@dataclass(frozen=True, slots=True)
class Tap:
    """A legal move, less its target if it has one to choose."""

    type: str
    move: str
    targets: str


@dataclass(frozen=True, slots=True)
class Slot:
    face: Face
    held: bool
    tap: Tap | None
    spent: bool = False  # a companion whose family is laid


def taps_by_card(legal: Sequence[Move]) -> dict[Card | None, Tap]:
    """Passing, which takes no card, is under `None`."""
    moves: dict[Card | None, list[dict[str, object]]] = {}
    for move in legal:
        data = move.to_json()
        moves.setdefault(data.get("card"), []).append(data)
    taps = {}
    for card, variants in moves.items():
        targets = " ".join(str(data.pop("target")) for data in variants if "target" in data)
        taps[card] = Tap(str(variants[0]["type"]), json.dumps(variants[0]), targets)
    return taps


def hand_parts(view: View, faces: Faces, taps: dict[Card | None, Tap], by_clue: bool) -> list[Part]:
    """A part for every family in play, empty unless held, so that ids stay put."""
    laid = {family for _, family in view.laid}
    extras = [
        Slot(faces.of(card), True, taps.get(card), is_companion(card) and family_of(card) in laid)
        for card in sorted(view.hand - FAMILY_CARDS)
    ]
    parts = [Part("extras", "socartes/_extras.html", {"slots": extras}, "hand")]
    for letter, family in faces.families.items():
        held = view.hand.intersection(CARDS_OF[letter])
        context: dict[str, object] = {}
        if held:
            slots = [Slot(f, f.id in held, taps.get(f.id)) for f in faces.of_family(letter)]
            context = {"family": family, "slots": slots, "held": len(held), "by_clue": by_clue}
        parts.append(Part(f"family-{letter}", "socartes/_family.html", context, "hand"))
    return parts
