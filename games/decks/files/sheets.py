"""Cells as text, whatever kind of file they came from."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from games.decks.limits import MAX_CARDS, too_many_cards, too_many_cells
from games.decks.words import tidy

LAST_ROW = 1_048_576  # of any spreadsheet
MAX_ROWS = 2 * MAX_CARDS + 100  # a family's name may have a row to itself
MAX_CELLS = 1_000_000
MAX_CELL_LENGTH = 2_000  # longer than any field, so that a cut one is still reported

# What a spreadsheet would take for a formula. Exports put an apostrophe before it.
FORMULA = re.compile(r"'*[=+\-@]")

# A row's number, and its cells, each after its column's.
RawRow = tuple[int, Iterable[tuple[int, str]]]


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: Sequence[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True, slots=True)
class Sheet:
    """Rows of equal length, with no empty row or column."""

    name: str
    rows: Sequence[Row]


@dataclass(slots=True)
class Contents:
    """All that a file held."""

    sheets: list[Sheet]
    pictures: dict[str, str] = field(default_factory=dict)  # by their path in a zip
    damaged: dict[str, str] = field(default_factory=dict)  # why each other one cannot be used
    embeds_pictures: bool = False
    encodings: list[str] = field(default_factory=list)  # detected, one for each text file
    spreadsheets: list[tuple[str, bytes]] = field(default_factory=list)  # to decode them again

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Contents":
        sheets = [Sheet(s["name"], [Row(*row) for row in s["rows"]]) for s in data["sheets"]]
        return replace(cls(**data), sheets=sheets)


def sheet_of(name: str, raw_rows: Iterable[RawRow]) -> Sheet:
    """Stops reading as soon as a limit is passed."""
    rows: dict[int, dict[int, str]] = {}
    columns: set[int] = set()
    for number, raw in raw_rows:
        if cells := {column: text for column, cell in raw if cell and (text := _text(cell))}:
            rows[number] = cells
            columns.update(cells)
            if len(rows) > MAX_ROWS:
                raise too_many_cards()
            if len(rows) * len(columns) > MAX_CELLS:
                raise too_many_cells()
    order = sorted(columns)
    return Sheet(
        tidy(name), [Row(n, [cells.get(c, "") for c in order]) for n, cells in rows.items()]
    )


def _text(cell: str) -> str:
    text = tidy(cell.strip()[:MAX_CELL_LENGTH])
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text
