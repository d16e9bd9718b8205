"""Working out how a sheet is laid out, and saying so when that cannot be told."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.decks.files import wide
from games.decks.files.headers import Column, candidates, find_headers, header_words, meaning
from games.decks.files.sheets import Contents, Row, Sheet
from games.decks.words import quoted_list
from games.rules.families import DEFAULT_FAMILY_SIZE

_LIKE_A_CARD = {"mot", "word", "titre", "title", "element", "item", "personnage", "membre"}


class Shape(models.TextChoices):
    LONG = "long", gettext_lazy("A card a row")
    COLUMNS = "columns", gettext_lazy("A family a column")
    ROWS = "rows", gettext_lazy("A family a row")


@dataclass(frozen=True, slots=True)
class Layout:
    shape: str = ""  # none, for a square that reads either way
    columns: Mapping[str, int] = field(default_factory=dict)  # of the long shape
    top: int = 0  # its first row below any title, counted among the sheet's rows
    headed: bool = True  # whether that row holds headers, rather than a card
    doubt: str = ""  # why this is only a guess, which someone must confirm

    @property
    def readable(self) -> bool:
        if self.shape == Shape.LONG:
            return Column.FAMILY in self.columns and Column.CARD in self.columns
        return bool(self.shape)


def likeliest_sheet(contents: Contents) -> int:
    """Instructions or notes may come before the cards."""

    def promise(index: int) -> tuple[bool, bool, bool]:
        sheet = contents.sheets[index]
        layout, table = recognise(sheet), len(sheet.rows[0].cells) > 1
        return table and not layout.doubt, layout.shape == Shape.LONG and layout.readable, table

    return max(range(len(contents.sheets)), key=promise)


def recognise(sheet: Sheet, shape: str = "") -> Layout:
    """`shape` is what someone said that it is."""
    if shape in (Shape.COLUMNS, Shape.ROWS):
        return Layout(shape)
    long = _long(sheet)
    if shape:
        return long
    rows = wide.below_titles(sheet.rows)
    if long.readable and not long.doubt:
        # « Famille, Cartes », where the second header spans six columns
        bare = set(long.columns) == {Column.FAMILY, Column.CARD}
        spread = bare and (lines := wide.by_rows(rows)).labels and lines.whole_share > 0.5
        return Layout(Shape.ROWS) if spread else long
    readings = {Shape.COLUMNS: wide.by_columns(rows), Shape.ROWS: wide.by_rows(rows)}
    for shape in (Shape.ROWS, Shape.COLUMNS):
        # A long table's rows may be numbered too, but there are more of them.
        if readings[shape].settled and len(readings[shape].labels) <= 2 * DEFAULT_FAMILY_SIZE:
            return Layout(shape)
    fitting = [shape for shape, lines in readings.items() if _fits(shape, lines, rows[0])]
    if len(fitting) > 1:
        fitting = [shape for shape in fitting if readings[shape].whole_share >= 0.5] or fitting
    if len(fitting) > 1 and meaning(rows[0].cells[0]) == Column.FAMILY:
        return Layout(Shape.ROWS)  # « Famille, Grand-père, Grand-mère… »
    if len(fitting) > 1:
        return Layout(doubt=_("This table reads either way: a family a column, or a family a row."))
    return Layout(fitting[0]) if fitting else long


def _fits(shape: str, lines: wide.Lines, top: Row) -> bool:
    """Whether those lines look like families, rather than like some other table."""
    families = lines.families
    if not families or not any(lines.sizes):
        return False
    known = [column for header in top.filled if (column := meaning(header))]
    if shape == Shape.COLUMNS:
        # « Couleurs » and « Family » are also good names for a family.
        headed = len(known) * 2 > len(top.filled) > 1 or Column.CLUE in known
        headed |= {Column.FAMILY, Column.CARD} <= set(known)
    else:
        headed = len(known) > 1 or (not lines.labels and meaning(top.filled[0]) == Column.CARD)
    names = [line[0].text for line in families]
    repeating = [
        sum(bool(cell.text) for cell in line[1:]) > 2 * size
        for line, size in zip(families, lines.sizes, strict=True)
    ]
    repeats = repeating[0] or sum(repeating) * 4 > len(families)  # a line of remarks may
    if headed or repeats or len(set(names)) * 2 <= len(names) or _scores(lines):
        return False
    if len(families) == 1 or lines.whole_share >= 0.5:
        return True
    return lines.whole_share > 0 and max(lines.sizes) <= DEFAULT_FAMILY_SIZE + 1


def _scores(lines: wide.Lines) -> bool:
    """Headers over figures, as in a game of trumps."""
    first, *others = ([cell.text for cell in line[1:] if cell.text] for line in lines.families)
    figures = [_is_figure(text) for line in others for text in line]
    return len(others) > 2 and not any(map(_is_figure, first)) and sum(figures) > 0.7 * len(figures)


def _is_figure(text: str) -> bool:
    return bool(re.fullmatch(r"-?\d[\d\s.,]*\D{0,5}", text))


def _long(sheet: Sheet) -> Layout:
    rows = sheet.rows
    if headers := find_headers(row.cells for row in rows):
        return _headed(rows, *headers)
    top = len(rows) - len(wide.below_titles(rows))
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
        if sizes.count(DEFAULT_FAMILY_SIZE) * 2 > len(sizes) - 1 and DEFAULT_FAMILY_SIZE in sizes:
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
