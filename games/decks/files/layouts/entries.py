"""A sheet whose layout is known, as one entry for each card or family, whatever its shape."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.decks.files import headers
from games.decks.files.headers import Column
from games.decks.files.layouts import pairs, wide
from games.decks.files.layouts.shapes import Layout, Shape
from games.decks.files.sheets import Sheet
from games.decks.words import name_key

_OF_THE_FAMILY = (Column.COLOUR, Column.EMBLEM, Column.THEMES, Column.CREDIT)


class Entry(NamedTuple):
    row_index: int
    cells: Mapping[str, str]  # by column
    places: Mapping[str, int]  # of those cells that are in its row


def entries_of(sheet: Sheet, layout: Layout) -> Iterator[Entry]:
    return _long(sheet, layout) if layout.shape == Shape.LONG else _wide(sheet, layout)


def _long(sheet: Sheet, layout: Layout) -> Iterator[Entry]:
    header = sheet.rows[layout.top].cells if layout.headed else None
    kind = layout.columns.get(Column.TYPE)
    ticked = header and kind is not None and headers.says_companion(header[kind])
    headings, places = [name_key(cell) for cell in header or ()], layout.columns
    family = "" if Column.FAMILY in places else _title(sheet, layout)
    for index, row in enumerate(sheet.rows[layout.top :], layout.top):
        if header and all(name_key(a) == b for a, b in zip(row.cells, headings, strict=True)):
            continue  # some repeat them above each family
        if layout.choices:
            right = pairs.right_answer(row.cells, layout.columns[Column.CARD], layout.choices)
            places = {**places, Column.CARD: right}
        cells = {column: row.cells[place] for column, place in places.items()}
        # An unticked row still names the family of those below it.
        family = cells[Column.FAMILY] = cells.get(Column.FAMILY) or family
        if ticked and headers.says_yes(cells[Column.TYPE]):
            cells[Column.TYPE] = headers.COMPANION["en"]
        if index not in layout.skipped:
            yield Entry(index, cells, places)


def _title(sheet: Sheet, layout: Layout) -> str:
    """What to call the families of a list that has none."""
    titles = sheet.rows[0].filled if layout.top == 1 and 0 not in layout.skipped else []
    return titles[0].strip(" :\xa0") if len(titles) == 1 else _("Family")


def _wide(sheet: Sheet, layout: Layout) -> Iterator[Entry]:
    lines = wide.lines_of(sheet, layout)
    labels = [(headers.meaning(text), headers.says_companion(text)) for text in lines.labels]
    family = ""
    for name, *cells in lines.families:
        # A row may continue the family above; a column with no name belongs to none.
        family = wide.ANNOUNCED.sub("", name.text) or (family if layout.shape == Shape.ROWS else "")
        yield Entry(name.at[0], {Column.FAMILY: family}, {Column.FAMILY: name.at[1]})
        for rank, (text, (index, place)) in enumerate(cells, 1):
            column, companion = labels[rank] if labels else (None, False)
            if column in _OF_THE_FAMILY:
                yield Entry(index, {Column.FAMILY: family, column: text}, {column: place})
            elif text:
                card: dict[str, str] = {Column.FAMILY: family, Column.CARD: text}
                if companion:
                    card[Column.TYPE] = headers.COMPANION["en"]
                elif labels and layout.clued:
                    card[Column.CLUE] = lines.labels[rank]
                yield Entry(index, card, {Column.CARD: place})
