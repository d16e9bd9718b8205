"""CSV, TSV and pasted cells, with whatever separator."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext as _

from games.decks.files.headers import find_headers
from games.decks.files.sheets import LAST_ROW, MAX_CELLS, RawRow, Sheet, sheet_of
from games.decks.limits import DeckFileError, too_many_cards, too_many_cells

SEPARATORS = "\t;,|"  # the likelier to be meant comes first
_LINE = re.compile(r"(?!\Z)([^\r\n]*)\r?\n?")
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[\t;, ]*$', re.IGNORECASE)
# Around and inside a table pasted from a chat: a fence, or the rule under the headers.
_MARKDOWN = re.compile(r"```\w*\s*$|(?=.*\|)(?=.*---)[-|: ]+$")
_NOT_CELLS = re.compile(r"\s*(?:%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table|<svg)", re.IGNORECASE)


def not_a_spreadsheet() -> DeckFileError:
    return DeckFileError(
        _("This file is not a spreadsheet. Save it as XLSX, ODS or CSV, or paste its cells.")
    )


def checked(text: str) -> str:
    """Refuses what is no list of cells, or far too long a one."""
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if _NOT_CELLS.match(text) or len(re.findall("[\0-\x08]", text[:4096])) > 2:
        raise not_a_spreadsheet()
    if max(text.count("\n"), text.count("\r")) > LAST_ROW:
        raise too_many_cards()
    return text.replace("\0", "")


def read_text(text: str) -> Sheet:
    text = checked(text)
    if (declared := _SEPARATOR_LINE.match(next(lines_in(text), ""))) and declared[1] != '"':
        below = islice(lines_in(text), 1, None)  # Excel does not count that line
        return sheet_of("", _rows(below, declared[1]))
    return sheet_of("", _rows(lines_in(text), separator_of(lines_in(text))))


def lines_in(text: str) -> Iterator[str]:
    """One at a time, so that a file with too many is refused before the rest are split."""
    for found in _LINE.finditer(text):
        if len(line := found[1]) >= MAX_CELLS:
            raise too_many_cells()
        yield "\n" if len(line) < 2000 and _MARKDOWN.match(line) else f"{line}\n"


def separator_of(lines: Iterable[str]) -> str:
    """The one that splits the most rows. If none splits many, there is one column."""
    sample = [line[:2000] for line in islice(filter(str.strip, lines), 200)]
    for separator in SEPARATORS:  # headers settle it, whatever the titles above them hold
        if find_headers(records(sample, separator)):
            return separator

    def share_split(separator: str) -> float:
        # A quoted cell's own lines count as rows for the wrong separators.
        splits = [len(cells) > 1 for cells in records(sample, separator)]
        return sum(splits) / (len(splits) or 1)

    shares = {separator: share_split(separator) for separator in SEPARATORS}
    best = max(SEPARATORS, key=shares.__getitem__)
    return best if shares[best] >= 0.5 else "\t"


def _rows(lines: Iterable[str], separator: str) -> Iterator[RawRow]:
    for number, cells in enumerate(records(lines, separator), 1):
        if any(cells):
            yield number, enumerate(cells)


def records(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    """A quote that is not CSV's is part of its cell, and never swallows the rows below."""
    rest, again = iter(lines), deque[str]()
    record: list[str] = []  # the lines of the one being read

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(rest, ""):
            record.append(line)
            yield line

    while True:
        reader = csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True)
        with suppress(csv.Error):
            for cells in reader:
                record.clear()
                yield cells
            return
        yield _typed_by_hand(record[0], separator)
        again.extendleft(reversed(record[1:]))
        record.clear()


def _typed_by_hand(line: str, separator: str) -> list[str]:
    mark = re.escape(separator)
    pattern = rf' *"((?:[^"]|"")*)" *{mark}|([^{mark}]*){mark}'
    cells = re.finditer(pattern, line.rstrip() + separator)
    return [cell[2] if cell[1] is None else cell[1].replace('""', '"') for cell in cells]
