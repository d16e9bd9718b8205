"""How a page is to act out what has just happened."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.decks.faces import FamilyFace
from games.rules.entries import Card, Json, Seat
from games.socartes.rules import View
from games.socartes.rules.view import card_passage
from games.socartes.table.faces import Face, Faces

READING_SECONDS = {"laid": 8, "companion": 4}
DEAL_MILLISECONDS = 1500


class Cue(NamedTuple):
    """A laid family's `sheet`, a companion and who plays it, or a flight."""

    face: Face | None = None
    start: str = ""
    end: str = ""
    sheet: str = ""
    name: str = ""
    seconds: int = 0
    family: FamilyFace | None = None
    gap: int = 0  # milliseconds before the next flight, if not the usual
    lucky: bool = False


class Cues:
    """`view` has already seen the events."""

    def __init__(self, view: View, faces: Faces, names: Sequence[str]) -> None:
        self.view, self.faces, self.names = view, faces, names

    def of(self, events: Sequence[Json]) -> Iterator[Cue]:
        if hands := [event for event in events if event["type"] == "dealt"]:
            yield from self._deal(hands)
        yield from filter(None, map(self._cue, events))

    def _deal(self, hands: Sequence[Json]) -> Iterator[Cue]:
        """One card each, round and round, face down."""
        size = self.view.options.family_size
        gap = DEAL_MILLISECONDS // (size * len(hands))
        for number in range(size):
            for hand in hands:
                card = hand["cards"][number] if hand["cards"] else None
                yield Cue(start="stock", end=self._landing(hand["seat"], card), gap=gap)

    def _cue(self, event: Json) -> Cue | None:
        seat, kind, card = event["seat"], event["type"], event.get("card")
        face = self.faces.of(card) if card else None
        seconds = READING_SECONDS.get(kind, 0) + 2
        if kind == "laid":
            family = self.faces.families[event["family"]]
            return Cue(end=f"seat-{seat}", sheet=event["family"], seconds=seconds, family=family)
        if kind == "companion" and seat != self.view.seat:  # its player has just read it
            return Cue(face, name=self.names[seat], seconds=seconds)
        if passage := card_passage(event):
            loser, gainer = passage
            return Cue(face, f"seat-{loser}", self._landing(gainer, card))
        if kind == "drew":
            return Cue(face, "stock", self._landing(seat, card), lucky=event["lucky"])
        if kind == "joker":
            return Cue(face, f"seat-{seat}", f"seat-{event['target']}")
        return None

    def _landing(self, seat: Seat, card: Card | None) -> str:
        """The id of the element where a card enters a hand."""
        mine = seat == self.view.seat and card in self.view.hand
        return f"card-{card}" if mine else f"seat-{seat}"
