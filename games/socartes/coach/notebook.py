"""All that one seat could know of the cards that it is missing."""

from collections.abc import Container
from dataclasses import dataclass

from games.rules.entries import Card, Seat
from games.socartes.bots.masks import BIT, FAMILY
from games.socartes.bots.tracker import Tracker
from games.socartes.table.faces import Face, Faces
from games.tables.game_app import TableInfo
from games.tables.pages.parts import Part


@dataclass(frozen=True, slots=True)
class Line:
    face: Face
    marks: list[str]  # "yes", "no" or "maybe" for each opponent, then for the stock if any
    locked: bool


def notebook_of(tracker: Tracker, info: TableInfo, seat: Seat, locked: Container[Card]) -> Part:
    """It lists the families that the seat can ask in, the best known first."""
    faces, hand, players = Faces(info.setup.families), tracker.held[seat], len(info.names)
    others = [(seat + step) % players for step in range(1, players)]
    pages = []
    for letter, family in faces.families.items():
        if hand & FAMILY[letter]:
            missing = [face for face in faces.of_family(letter) if not hand & BIT[face.id]]
            lines = [
                Line(face, _marks(tracker, others, face.id), face.id in locked) for face in missing
            ]
            collectors = [tracker.collects(other, FAMILY[letter]) for other in others]
            pages.append((family, collectors, lines))
    pages.sort(key=lambda page: _knowledge(page[2]), reverse=True)
    context = {
        "pages": pages,
        "others": [(other, *info.players[other]) for other in others],
        "stock": bool(tracker.stock_size),
        "by_clue": info.setup.choices["by_clue"],
    }
    return Part("notebook-pages", "socartes/coach/_notebook.html", context)


def _knowledge(lines: list[Line]) -> tuple[int, int]:
    marks = [mark for line in lines for mark in line.marks]
    return marks.count("yes"), marks.count("no")


def _marks(tracker: Tracker, others: list[Seat], card: Card) -> list[str]:
    possible = [tracker.may_hold(other, card) for other in others]
    possible += [tracker.may_be_in_stock(card)] if tracker.stock_size else []
    return [("yes" if sum(possible) == 1 else "maybe") if may else "no" for may in possible]
