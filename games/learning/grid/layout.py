"""The grid, cut into pages that open quickly and tables that fit the width of A4."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.models import User
from games.decks.faces import CardFace, FamilyFace
from games.learning.grid.report import Row
from games.learning.grid.wording import MARKS
from games.learning.models import State

CELLS_A_PAGE = 7_200
CHILDREN_A_TABLE = 36


class Line(NamedTuple):
    card: CardFace
    cells: SafeString


class GridTable(NamedTuple):
    people: Sequence[User]
    families: list[tuple[FamilyFace, list[Line]]]
    totals: list[tuple[State, list[int]]]  # for each child


def pages_of(rows: Sequence[Row]) -> list[list[Row]]:
    """Of whole families."""
    pages: list[list[Row]] = []
    for _family, own in _by_family(rows):
        if not pages or (len(pages[-1]) + len(own)) * len(own[0].states) > CELLS_A_PAGE:
            pages.append([])
        pages[-1] += own
    return pages


def tables_of(rows: Sequence[Row], people: Sequence[User]) -> list[GridTable]:
    """As few as will fit, and of even widths."""
    width = math.ceil(len(people) / math.ceil(len(people) / CHILDREN_A_TABLE))
    starts = range(0, len(people), width)
    return [_table(rows, people, slice(start, start + width)) for start in starts]


def _table(rows: Sequence[Row], people: Sequence[User], columns: slice) -> GridTable:
    # A template's loop would take longer over thousands of cells than all the rest of the page.
    cell = '<td class="{}"><i role="img" aria-label="{}">{}</i></td>'
    cells = {state.value: format_html(cell, state, state.label, MARKS[state]) for state in State}

    def line(row: Row) -> Line:
        return Line(row.card, SafeString("".join(cells[state] for state in row.states[columns])))

    by_child = list(zip(*(row.states[columns] for row in rows), strict=True))
    return GridTable(
        people[columns],
        [(family, [line(row) for row in own]) for family, own in _by_family(rows)],
        [(state, [own.count(state) for own in by_child]) for state in (State.KNOWN, State.MISSED)],
    )


def _by_family(rows: Sequence[Row]) -> list[tuple[FamilyFace, list[Row]]]:
    return [(family, list(own)) for family, own in groupby(rows, lambda row: row.family)]
