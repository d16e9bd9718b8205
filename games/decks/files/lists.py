"""Lists that are not quite tables, rewritten a card a row under headers."""

import re
from collections.abc import Sequence

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.decks.files.headers import HEADERS, Column, candidates, file_language
from games.decks.files.layout import recognise
from games.decks.files.sheets import Row, Sheet
from games.rules.families import DEFAULT_FAMILY_SIZE

_BULLET = re.compile(r"(?:[-–•*]|\d{1,2}[.)])\s+(?=[^\W\d])")
_NEAR_SIX = range(DEFAULT_FAMILY_SIZE - 1, DEFAULT_FAMILY_SIZE + 3)


def as_tables(sheets: Sequence[Sheet]) -> list[Sheet]:
    tables = [_from_sentences(sheet) or _from_bullets(sheet) or sheet for sheet in sheets]
    families = [_lone_family(sheet) for sheet in tables]
    others = [sheet for sheet, family in zip(tables, families, strict=True) if not family]
    # Beside a whole deck, short sheets are notes.
    wide = (sheet for sheet in others if len(sheet.rows[0].cells) > 1)
    if len(tables) - len(others) < 2 or any(not recognise(sheet).doubt for sheet in wide):
        return tables
    rows = [row for family in families for row in family]
    return [_table(_("A family a sheet"), rows), *others]


def _table(name: str, rows: Sequence[Row]) -> Sheet:
    headers = HEADERS[file_language(get_language())][: len(rows[0].cells)]
    used = [at for at in range(len(headers)) if at < 2 or any(row.cells[at] for row in rows)]
    lines = [Row(1, headers), *rows]
    return Sheet(name, [Row(number, [cells[at] for at in used]) for number, cells in lines])


def _from_sentences(sheet: Sheet) -> Sheet | None:
    """« Les fruits : pomme, poire… », or those words in the cell beside the family's."""
    rows, families = [], set()
    for row in sheet.rows:
        first, *rest = row.filled
        family, _colon, start = first.partition(": ")
        if (
            start and len(rest) < DEFAULT_FAMILY_SIZE
        ):  # its commas may have been taken for the file's own
            words = ", ".join([start, *rest])
        else:
            family, words = first, rest[0] if len(rest) == 1 else ""
        cards = [word.strip() for word in re.split(r"[,;]\s|[,;](?!\d)", words.rstrip("."))]
        if len(cards := list(filter(None, cards))) > 2:
            families.add(family)
            rows += [Row(row.number, [family.strip(" :\xa0"), card]) for card in cards]
        elif rows:
            return None  # only titles and headers may be left out
    listed = (
        len(families) * 2 >= len(sheet.rows) and len(rows) // max(len(families), 1) in _NEAR_SIX
    )
    return _table(sheet.name, rows) if listed else None


def _from_bullets(sheet: Sheet) -> Sheet | None:
    """Each family's name, then its cards after dashes or numbers."""
    rows, family = [], ""
    for number, cells in sheet.rows if len(sheet.rows[0].cells) == 1 else ():
        if bullet := _BULLET.match(cells[0]):
            rows.append(Row(number, [family, cells[0][bullet.end() :]]))
        else:
            family = cells[0].strip(" :\xa0")
    return _table(sheet.name, rows) if len(rows) * 3 > len(sheet.rows) * 2 else None


def _lone_family(sheet: Sheet) -> list[Row]:
    """Its cards, if that sheet is one family."""
    top, *below = sheet.rows
    found = candidates(top.cells)
    name = re.sub(r"\.[a-z]{3,4}$", "", sheet.name.rpartition(" · ")[2])
    if Column.FAMILY in found and len(top.cells) > 1:
        return []
    if Column.CARD not in found:
        if len(top.cells) > 1:
            return []
        found = {Column.CARD: [0]}
        if len(sheet.rows) > DEFAULT_FAMILY_SIZE:
            name = top.cells[0]
        else:
            below = [top, *below]
    if not name or len(below) not in _NEAR_SIX:
        return []
    columns = [found.get(column, [None])[0] for column in list(Column)[1:]]
    return [
        Row(row.number, [name, *("" if at is None else row.cells[at] for at in columns)])
        for row in below
    ]
