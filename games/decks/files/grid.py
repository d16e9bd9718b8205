"""One page of a sheet as a preview shows it: what each cell was taken for, if anything."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from games.decks.files.headers import Column
from games.decks.files.layouts.shapes import Layout, Shape
from games.decks.files.layouts.wide import filled_places
from games.decks.files.sheets import Sheet
from games.decks.words import shortened

PAGE_ROWS = 50
SHOWN_COLUMNS = 200
SHOWN_CELLS = 2_000  # on a page, which therefore has fewer rows if they are very wide
LABEL_LENGTH = 40
HEADER, LEFT_OUT = "header", "left-out"


class GridColumn(NamedTuple):
    place: int
    label: str  # its first cell
    roles: list[Column]  # in the long shape
    kept: bool


class GridCell(NamedTuple):
    place: int
    text: str
    use: str  # a column of the format, `HEADER`, `LEFT_OUT`, or nothing


class GridRow(NamedTuple):
    position: int  # its index in the sheet
    number: int
    kept: bool
    is_header: bool
    cells: list[GridCell]


@dataclass(frozen=True, slots=True)
class Grid:
    columns: list[GridColumn]
    rows: list[GridRow]
    page: int
    pages: list[tuple[int, int]]  # the numbers of each one's first and last rows
    more_columns: int


def grid_of(
    sheet: Sheet, layout: Layout, uses: Mapping[tuple[int, int], str] | None, page: int
) -> Grid:
    """`uses` are the deck's, if one could be read."""
    top, last = sheet.rows[layout.top].cells, sheet.rows[: layout.top + 4][-1].cells
    places = sorted({*range(len(top))[:SHOWN_COLUMNS], *layout.columns.values()})
    columns = []
    for place in places:
        roles = [Column(name) for name, at in layout.columns.items() if at == place]
        kept = bool(roles) if layout.shape == Shape.LONG else place not in layout.left_out
        label = shortened(top[place] or f"({last[place]})", LABEL_LENGTH)
        columns.append(GridColumn(place, label, roles, kept))
    height = min(PAGE_ROWS, SHOWN_CELLS // len(places))
    pages = [range(len(sheet.rows))[at : at + height] for at in range(0, len(sheet.rows), height)]
    page = min(page, len(pages) - 1)
    read = [place for place in filled_places(sheet, layout.top) if place not in layout.left_out]

    def use(index: int, place: int, text: str) -> str:
        if uses and (index, place) in uses:
            return uses[index, place]
        if not text:
            return ""
        if index < layout.top or index in layout.skipped or place in layout.left_out:
            return LEFT_OUT
        first = [place] == read[:1] if layout.shape == Shape.COLUMNS else index == layout.top
        if first and layout.headed and layout.shape:
            return HEADER
        return "" if uses is None else LEFT_OUT

    def row(index: int) -> GridRow:
        number, texts = sheet.rows[index]
        cells = [GridCell(place, texts[place], use(index, place, texts[place])) for place in places]
        kept = index >= layout.top and index not in layout.skipped
        is_header = (
            index == layout.top and layout.headed and layout.shape in (Shape.LONG, Shape.ROWS)
        )
        return GridRow(index, number, kept, is_header, cells)

    numbers = [(sheet.rows[each[0]].number, sheet.rows[each[-1]].number) for each in pages]
    return Grid(columns, [*map(row, pages[page])], page, numbers, len(top) - len(places))
