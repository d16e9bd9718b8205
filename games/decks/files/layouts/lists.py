"""Lists that are not quite tables, rewritten a card a row under headers."""

import re
from collections.abc import Sequence
from itertools import takewhile

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.decks.files.headers import HEADERS, Column, candidates, file_language
from games.decks.files.layout import recognise
from games.decks.files.layouts.pairs import first_column_asks
from games.decks.files.sheets import Row, Sheet
from games.decks.words import plain
from games.rules.families import COLLECTION_FAMILY_SIZES, DEFAULT_FAMILY_SIZE

_NUMBERED_NAME = re.compile(r"famil(?:le|y)|(?:th[eè]me|famil(?:le|y)|leçon|unit[eé]?) \d+", re.I)
_UNNAMED = re.compile(r"(?:sheet|feuille|feuil|tabelle|hoja)? ?\d*", re.I)
_BULLET = re.compile(r"(?:[-–•*]|\d{1,2}[.)])\s+(?=[^\W\d])")


def as_tables(sheets: Sequence[Sheet]) -> list[Sheet]:
    tables = [
        _from_sentences(sheet) or _from_bullets(sheet) or _from_headings(sheet) or sheet
        for sheet in sheets
    ]
    heights = [len(sheet.rows) for sheet in tables if len(sheet.rows[0].cells) == 1]
    classic = sum(height - DEFAULT_FAMILY_SIZE in (0, 1) for height in heights) * 2 >= len(heights)
    families = [_lone_family(sheet, classic) for sheet in tables]
    others = [sheet for sheet, family in zip(tables, families, strict=True) if not family]
    # Beside a whole deck, short sheets are notes.
    wide = (sheet for sheet in others if len(sheet.rows[0].cells) > 1)
    if len(tables) - len(others) < 2 or any(not recognise(sheet).doubt for sheet in wide):
        return tables
    rows = [row for family in families for row in family]
    return [_table(_("A family a sheet"), rows), *others]


def _table(name: str, rows: Sequence[Row], titles: Sequence[Row] = ()) -> Sheet:
    headers = HEADERS[file_language(get_language())][: len(rows[0].cells)]
    used = [at for at in range(len(headers)) if at < 2 or any(row.cells[at] for row in rows)]
    above = [Row(row.number, [", ".join(row.filled), *[""] * len(headers)]) for row in titles]
    lines = [*above, Row(titles[-1].number if titles else 1, headers), *rows]
    return Sheet(name, [Row(number, [cells[at] for at in used]) for number, cells in lines])


def _from_sentences(sheet: Sheet) -> Sheet | None:
    """« Les fruits : pomme, poire… », or those words in the cell beside the family's."""
    rows: list[Row] = []
    above: list[Row] = []
    families = set()
    uneven = len({len(row.filled) for row in sheet.rows} - {1}) > 1
    # Under such a header, the commas are a clue's own.
    for row in () if Column.CLUE in candidates(sheet.rows[0].cells) else sheet.rows:
        first, *rest = row.filled
        family, _colon, start = first.partition(": ")
        # With six cells after it, « Fruits : automne » is the name of a classic family.
        if start and (
            not rest or (not _is_name(family) and (uneven or len(rest) != DEFAULT_FAMILY_SIZE))
        ):
            words = ", ".join([start, *rest])  # its commas may have been taken for the file's own
        else:
            family, words = first, rest[0] if len(rest) == 1 else ""
        cards = [word.strip() for word in re.split(r"[,;]\s|[,;](?!\d)", words.rstrip("."))]
        if len(cards := list(filter(None, cards))) > 2:
            families.add(family)
            rows += [Row(row.number, [family.strip(" :\xa0"), card]) for card in cards]
        elif rows:
            return None  # only titles and headers may be left out
        else:
            above.append(row)
    if len(families) * 2 < len(sheet.rows):
        return None
    listed = len(rows) // len(families) in COLLECTION_FAMILY_SIZES
    return _table(sheet.name, rows, above) if listed else None


def _is_name(start: str) -> bool:
    """« Thème 1 : Les fruits » is a family's name, where « Les fruits : pomme » starts a list."""
    return bool(_NUMBERED_NAME.fullmatch(start.strip()))


def _from_bullets(sheet: Sheet) -> Sheet | None:
    """Each family's name, then its cards after dashes or numbers."""
    rows, titles, heading = list[Row](), list[Row](), None
    for row in sheet.rows if len(sheet.rows[0].cells) == 1 else ():
        if bullet := _BULLET.match(row.cells[0]):
            family = heading.cells[0].strip(" :\xa0") if heading else ""
            rows.append(Row(row.number, [family, row.cells[0][bullet.end() :]]))
        else:
            titles += (
                [heading] if heading and not (rows and rows[-1].number > heading.number) else []
            )
            heading = row
    titles += [heading] if heading and rows and rows[-1].number < heading.number else []
    return _table(sheet.name, rows, titles) if len(rows) * 2 > len(sheet.rows) else None


def _from_headings(sheet: Sheet) -> Sheet | None:
    """Each family's name alone on its row, then its cards with their clues."""
    groups: list[list[Row]] = []
    if len(sheet.rows[0].cells) != 2 or sheet.rows[0].cells[1]:
        return None
    for row in sheet.rows:
        if not row.cells[0]:
            return None
        if row.cells[1]:
            groups[-1].append(row)
        else:
            groups.append([row])
    titles = [group[0] for group in takewhile(lambda group: len(group) == 1, groups)]
    groups = groups[len(titles) :]
    if len(groups) < 2 or any(len(group) - 1 not in COLLECTION_FAMILY_SIZES for group in groups):
        return None
    order = -1 if first_column_asks([row.cells[0] for row in sheet.rows]) else 1
    rows = [
        Row(row.number, [heading.cells[0].strip(" :\xa0"), *row.cells[::order]])
        for heading, *cards in groups
        for row in cards
    ]
    return _table(sheet.name, rows, titles)


def _lone_family(sheet: Sheet, classic: bool) -> list[Row]:
    """Its cards, if that sheet is one family. If `classic`, seven rows start with its name."""
    top, *below = sheet.rows
    found = candidates(top.cells)
    name = re.sub(r"\.[a-z]{3,4}$", "", sheet.name.rpartition(" · ")[2])
    if Column.FAMILY in found and len(top.cells) > 1:
        return []
    if Column.CARD not in found:
        if len(top.cells) > 1:
            return []
        found = {Column.CARD: [0]}
        unnamed = _UNNAMED.fullmatch(name) and len(sheet.rows) != DEFAULT_FAMILY_SIZE
        titled = classic and len(below) == DEFAULT_FAMILY_SIZE
        if unnamed or titled or plain(name) == plain(top.cells[0]):
            name = top.cells[0]
        else:
            below = [top, *below]
    if not name or len(below) not in COLLECTION_FAMILY_SIZES:
        return []
    columns = [found.get(column, [None])[0] for column in list(Column)[1:]]
    return [
        Row(row.number, [name, *("" if at is None else row.cells[at] for at in columns)])
        for row in below
    ]
