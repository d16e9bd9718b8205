"""What a file holds beside the cells that were read: titles, other columns, sheets, pictures."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.decks.files import headers
from games.decks.files.deck import Problem
from games.decks.files.headers import Column
from games.decks.files.layout import recognise
from games.decks.files.layouts import wide
from games.decks.files.layouts.shapes import Layout, Shape
from games.decks.files.sheets import Contents, Row, Sheet
from games.decks.words import quoted_list, shortened


def meant_for_the_deck(contents: Contents, sheet: Sheet, layout: Layout) -> Iterator[Problem]:
    """What someone may miss, which is therefore a problem."""
    top = sheet.rows[layout.top]
    narrowest = min(2, len(top.cells))  # a lone column is a note, unless the deck is one too
    others = [
        other
        for other in contents.sheets
        if other is not sheet and len(other.rows[0].cells) >= narrowest
    ]
    if decks := [other.name for other in others if _may_be_a_deck(other)]:
        message = _("Only the sheet « %(name)s » was read, not %(others)s.")
        yield Problem(top.number, message % {"name": sheet.name, "others": quoted_list(decks)})
    if contents.embeds_pictures:
        message = _("Pictures placed in a spreadsheet are not read: send them in a zip with it.")
        yield Problem(top.number, message)
    unread = [place for place in _unread(sheet, layout) if not _only_counts(sheet, layout, place)]
    rivals = {
        Column.FAMILY: _("Several columns may hold the family: %(headers)s."),
        Column.CARD: _("Several columns may hold the card: %(headers)s."),
    }
    for column, places in headers.candidates(top.cells).items():
        rivalry = column in rivals and column in layout.columns and len(places) > 1
        if rivalry and layout.shape == Shape.LONG:
            message = " ".join([rivals[column], _("Only « %(name)s » was read.")])
            names = quoted_list([top.cells[place] for place in places])
            chosen = top.cells[layout.columns[column]]
            yield Problem(top.number, message % {"headers": names, "name": chosen})
            unread = [place for place in unread if place not in places]
    if unread:
        yield _columns_left_out(sheet, layout, unread)


def doubtful_rows(sheet: Sheet, layout: Layout) -> Iterator[Problem]:
    """Rows that may be something else than they were taken for."""
    start = layout.top + layout.headed
    rows = [row for n, row in enumerate(sheet.rows[start:], start) if n not in layout.skipped]
    if not layout.headed and layout.shape != Shape.COLUMNS and _alone_has_capitals(rows):
        message = _("« %(start)s » is read as cards, but may be headers. If so, untick this row.")
        yield Problem(rows[0].number, message % {"start": shortened(", ".join(rows[0].filled), 60)})
    if layout.shape != Shape.LONG and _is_one_line(sheet, layout):
        first = sheet.rows[layout.top]
        message = _(
            "« %(name)s » is read as the family’s name. If it is a card, put a name before it."
        )
        yield Problem(first.number, message % {"name": shortened(first.filled[0], 60)})
    card, clue = layout.columns.get(Column.CARD), layout.columns.get(Column.CLUE)
    if layout.pairs and card is not None and clue is not None:
        bare = [row for row in rows if row.cells[card] and not row.cells[clue]]
        for row in bare if len(bare) * 2 < len(rows) else ():
            message = _(
                "« %(name)s » has no clue. If it is a heading, or the end of the row above, "
                "untick it."
            )
            yield Problem(row.number, message % {"name": shortened(row.cells[card], 60)})


def _is_one_line(sheet: Sheet, layout: Layout) -> bool:
    """With no neighbour to compare it with, nothing says that a list starts with its name."""
    lines = wide.lines_of(sheet, layout)
    return len(lines.families) == 1 and not lines.labels and not layout.name_is_card


def _alone_has_capitals(rows: Sequence[Row]) -> bool:
    """Whether the first row does: « Animal, Cri » over « chien, aboie »."""
    if len(rows) < 3 or len(rows[0].filled) < 2:
        return False
    below = [text[0].islower() for row in rows[1:] for text in row.filled]
    names = [row.cells[0][:1].islower() for row in rows[1:]]
    lower = all(sum(each) * 5 >= len(each) * 4 for each in (below, names))
    return lower and all(text[0].isupper() for text in rows[0].filled)


def passed_over(sheet: Sheet, layout: Layout) -> Iterator[Problem]:
    """What is plainly no part of the deck, or was unticked. It is named, but is no problem."""
    for index in sorted({*range(layout.top), *layout.skipped}):
        row = sheet.rows[index]
        if index in layout.skipped:
            message = _("« %(start)s » is unticked.")
        else:
            message = _("« %(start)s » is taken for a title, and left out.")
        yield Problem(row.number, message % {"start": shortened(", ".join(row.filled), 60)})
    if counts := [place for place in _unread(sheet, layout) if _only_counts(sheet, layout, place)]:
        yield _columns_left_out(sheet, layout, counts)


def _may_be_a_deck(sheet: Sheet) -> bool:
    layout = recognise(sheet)
    return layout.readable or layout.both_ways


def _unread(sheet: Sheet, layout: Layout) -> list[int]:
    if layout.shape != Shape.LONG:
        return [
            place for place in wide.filled_places(sheet, layout.top) if place in layout.left_out
        ]
    body, read = sheet.rows[layout.top + layout.headed :], set(layout.columns.values())
    others = (place for place in range(len(sheet.rows[0].cells)) if place not in read)
    return [place for place in others if any(row.cells[place] for row in body)]


def _only_counts(sheet: Sheet, layout: Layout, place: int) -> bool:
    """Further right, 1, 2, 3… may be what a card says."""
    return place == 0 and wide.only_counts(sheet, layout.top, place)


def _columns_left_out(sheet: Sheet, layout: Layout, places: list[int]) -> Problem:
    rows = sheet.rows[layout.top :]
    names = [next(row.cells[place] for row in rows if row.cells[place]) for place in places]
    message = ngettext(
        "The column %(names)s is left out.", "The columns %(names)s are left out.", len(names)
    )
    return Problem(rows[0].number, message % {"names": quoted_list(names, most=40)})
