"""Working out how a sheet is laid out, and saying so when that cannot be told."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from games.decks.files.headers import (
    Column,
    candidates,
    find_headers,
    header_words,
    language_named,
    meaning,
)
from games.decks.files.layouts import pairs, wide
from games.decks.files.layouts.shapes import Layout, Shape
from games.decks.files.sheets import Contents, Row, Sheet
from games.decks.words import quoted_list
from games.rules.families import COLLECTION_FAMILY_SIZES

_LIKE_A_CARD = {"mot", "word", "titre", "title", "element", "item", "personnage", "membre"}
_MOST_LABELS = COLLECTION_FAMILY_SIZES[-1] + 4  # with a name, a colour, an emblem and themes


def likeliest_sheet(contents: Contents) -> int:
    """Instructions or notes may come before the cards."""

    def promise(index: int) -> tuple[bool, ...]:
        sheet = contents.sheets[index]
        layout, table = recognise(sheet), len(sheet.rows[0].cells) > 1
        long = layout.shape == Shape.LONG and layout.readable and not layout.pairs
        return table and not layout.doubt, long, layout.both_ways, layout.pairs, table

    return max(range(len(contents.sheets)), key=promise) if len(contents.sheets) > 1 else 0


def recognise(sheet: Sheet, shape: str = "") -> Layout:
    """`shape` is what someone said that it is."""
    if shape in (Shape.COLUMNS, Shape.ROWS):
        return wide.reading_as(sheet, shape).layout
    long = _long(sheet)
    if long.readable and not long.doubt:
        return long if shape else _spread(sheet, long) or long
    top = wide.first_below_titles(sheet.rows)
    if quiz := pairs.as_quiz(sheet, top):
        return quiz
    if not long.readable and {Column.CARD, Column.CLUE} <= long.columns.keys():
        return pairs.to_be_cut(sheet, long)
    if (listed := pairs.as_pairs(sheet, top)) or shape:
        return listed or long
    rows, columns = readings = [wide.reading_as(sheet, s) for s in (Shape.ROWS, Shape.COLUMNS)]
    for reading in readings:
        # A long table's rows may be numbered too, but there are more of them.
        if reading.settled and len(reading.lines.labels) <= _MOST_LABELS and any(reading.sizes):
            return reading.layout
    fitting = [reading for reading in readings if wide.fits(reading, sheet.rows[top])]
    if len(fitting) < 2:
        return fitting[0].layout if fitting else long
    if meaning(sheet.rows[top].cells[0]) == Column.FAMILY and rows.is_classic >= columns.is_classic:
        return rows.layout  # « Famille, Grand-père, Grand-mère… »
    if rows.is_classic != columns.is_classic:
        return replace((rows if rows.is_classic else columns).layout, both_ways=True)
    doubt = _("This table reads either way: a family a column, or a family a row.")
    return Layout(top=top, doubt=doubt, both_ways=True)


def _spread(sheet: Sheet, long: Layout) -> Layout | None:
    """« Famille, Cartes », where the second header spans several columns."""
    bare = set(long.columns) == {Column.FAMILY, Column.CARD}
    if not bare or len(sheet.rows[0].cells) < wide.SHORTEST:
        return None
    rows = wide.reading_as(sheet, Shape.ROWS)
    families, labels = rows.lines
    spans = all(meaning(label) == Column.CARD for label in labels[1:] if label)
    distinct = len({line[0].text for line in families}) == len(families)
    return rows.layout if labels and spans and distinct and rows.is_playable else None


def _long(sheet: Sheet) -> Layout:
    rows = sheet.rows
    if headers := find_headers(row.cells for row in rows):
        return _headed(rows, *headers)
    top = wide.first_below_titles(rows)
    found = candidates(rows[top].cells)
    if Column.FAMILY in found:
        lack = _("No column says which card each row is.")
    else:
        lack = _("No column says which family each card belongs to.")
    guess = _guess(rows, top, {column.value: places[0] for column, places in found.items()})
    return replace(guess, doubt=f"{lack} {_headers_found(rows[top])}")


def _headed(rows: Sequence[Row], top: int, found: dict[Column, list[int]]) -> Layout:
    header, body = rows[top], rows[top + 1 :]
    named = [place for place in found[Column.CARD] if not _only_ranks(body, place)]
    columns = {column.value: places[0] for column, places in found.items()}
    if Column.LANGUAGE in columns and not _one_language(body, columns[Column.LANGUAGE]):
        del columns[Column.LANGUAGE]  # that of each country, say
    worded = [place for place in named if not _only_codes(body, place)]
    columns[Column.CARD] = (worded or named or found[Column.CARD])[0]
    if named or all(map(meaning, header.filled)):
        return Layout(Shape.LONG, columns, top)
    ranks = _("The column « %(header)s » holds numbers that repeat, not the cards’ names.")
    doubts = [ranks % {"header": header.cells[columns.pop(Column.CARD)]}]
    if len(found[Column.FAMILY]) > 1:
        names = quoted_list([header.cells[place] for place in found[Column.FAMILY]])
        doubts.append(_("Several columns may hold the family: %(headers)s.") % {"headers": names})
    return Layout(Shape.LONG, columns, top, doubt=" ".join([*doubts, _headers_found(header)]))


def _only_ranks(body: Sequence[Row], place: int) -> bool:
    cells = [row.cells[place] for row in body if row.cells[place]]
    return bool(cells) and all(map(str.isdecimal, cells)) and len(set(cells)) * 2 <= len(cells)


def _one_language(body: Sequence[Row], place: int) -> bool:
    cells = {row.cells[place] for row in body} - {""}
    return len(cells) == 1 and bool(language_named(cells.pop()))


def _only_codes(body: Sequence[Row], place: int) -> bool:
    return all(re.fullmatch(r"\w?[-.]?\d+[-.]?\w?|", row.cells[place]) for row in body)


def _guess(rows: Sequence[Row], top: int, columns: dict[str, int]) -> Layout:
    """A start for whoever has to say which column is which."""
    headers, body, headed = rows[top].cells, rows[top:], True
    # « Thème » and « Type » are what some call the family.
    taken = {place for name, place in columns.items() if name not in (Column.THEMES, Column.TYPE)}
    free = [place for place in range(len(headers)) if place not in taken]
    for place in free if Column.FAMILY not in columns else ():
        sizes = _group_sizes([row.cells[place] for row in body])
        playable = sum(size in COLLECTION_FAMILY_SIZES for size in sizes)
        worded = not wide.is_figure(body[-1].cells[place])
        if worded and playable and playable * 2 > len(sizes) - 1:
            columns = {name: each for name, each in columns.items() if each != place}
            columns[Column.FAMILY] = place
            headed = sizes[0] == 1
            break
    likely = [place for place in free if header_words(headers[place]) & _LIKE_A_CARD]
    likely += [place for place in free if place > columns.get(Column.FAMILY, len(headers))]
    if likely := [place for place in likely if place != columns.get(Column.FAMILY)]:
        columns.setdefault(Column.CARD, likely[0])
    return Layout(Shape.LONG, columns, top, headed)


def _group_sizes(cells: Sequence[str]) -> list[int]:
    sizes, family = Counter[str](), ""
    for cell in cells:
        sizes[family := cell or family] += 1
    return list(sizes.values())


def _headers_found(header: Row) -> str:
    return _(
        "The headers found are %(headers)s. Those expected are « family » and « card » (or "
        "« famille » and « carte »), then if you wish « clue », « text », « type », « image », "
        "« colour », « emblem » and « themes »."
    ) % {"headers": quoted_list(header.filled, most=40)}
