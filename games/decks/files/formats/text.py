"""CSV, TSV and pasted cells, in whatever encoding and with whatever separator."""

import codecs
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
SAMPLE = 200_000
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_OLD_ENCODINGS = ("cp1252", "mac_roman", "cp850")  # Excel offers all three
# What a Mac's or DOS's accents become when read as Windows'. Its own dashes and quotes are not.
_NOT_WINDOWS = re.compile(r"\ufffd|[a-z][ŽŠ‚ƒˆ‡‰™Ï]|[Ž‚][a-z]{2}")
_LIKELY_LETTER = re.compile(r"[àâçéèêëîïôùûœäöüßñ]|\b[ÀÂÇÉÈÊÎÔŒ]|(?<=\b[ldnmstjcLD])’")
_LINE = re.compile(r"(?!\Z)([^\r\n]*)\r?\n?")
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[\t;, ]*$', re.IGNORECASE)
# Around and inside a table pasted from a chat: a fence, or the rule under the headers.
_MARKDOWN = re.compile(r"```\w*\s*$|(?=.*\|)(?=.*---)[-|: ]+$")
_NOT_CELLS = re.compile(r"\s*(?:%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table|<svg)", re.IGNORECASE)


def not_a_spreadsheet() -> DeckFileError:
    return DeckFileError(
        _("This file is not a spreadsheet. Save it as XLSX, ODS or CSV, or paste its cells.")
    )


def read_text(content: bytes, name: str = "") -> Sheet:
    text = decode(content).lstrip("\ufeff").rstrip("\0\x1a")
    if _NOT_CELLS.match(text) or len(re.findall("[\0-\x08]", text[:4096])) > 2:
        raise not_a_spreadsheet()
    if max(text.count("\n"), text.count("\r")) > LAST_ROW:
        raise too_many_cards()
    text = text.replace("\0", "")
    if (declared := _SEPARATOR_LINE.match(next(_lines(text), ""))) and declared[1] != '"':
        below = islice(_lines(text), 1, None)  # Excel does not count that line
        return sheet_of(name, _rows(below, declared[1]))
    return sheet_of(name, _rows(_lines(text), _separator(_lines(text))))


def _lines(text: str) -> Iterator[str]:
    """One at a time, so that a file with too many is refused before the rest are split."""
    for found in _LINE.finditer(text):
        if len(line := found[1]) >= MAX_CELLS:
            raise too_many_cells()
        yield "\n" if len(line) < 2000 and _MARKDOWN.match(line) else f"{line}\n"


def decode(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return content.decode(encoding, "replace")
    start = content[:400]
    for zeros, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if zeros.count(0) > 0.7 * len(zeros):
            return content.decode(encoding, "replace")
    content = content.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeDecodeError):
        return _mended(content.decode())
    if re.search(rb"\xc3[\x80-\xbf]", content):  # two files joined, one of each kind
        return re.sub("[\udc80-\udcff]", _as_windows, content.decode(errors="surrogateescape"))
    sample = content[:SAMPLE]
    if not _NOT_WINDOWS.search(sample.decode("cp1252", "replace")):
        return content.decode("cp1252", "replace")
    best = max(
        _OLD_ENCODINGS, key=lambda old: len(_LIKELY_LETTER.findall(sample.decode(old, "replace")))
    )
    return content.decode(best, "replace")


def _as_windows(escaped: re.Match[str]) -> str:
    return escaped[0].encode(errors="surrogateescape").decode("cp1252", "replace")


def _mended(text: str) -> str:
    """Excel opens UTF-8 as Windows-1252, and may then save « PlanÃ¨tes »."""
    with suppress(UnicodeError):
        start = text[:SAMPLE].encode("cp1252")
        codecs.getincrementaldecoder("utf-8")().decode(start)  # a sound text soon fails this
        return text.encode("cp1252").decode()
    return text


def _separator(lines: Iterable[str]) -> str:
    """The one that splits the most rows. If none splits many, there is one column."""
    sample = [line[:2000] for line in islice(filter(str.strip, lines), 200)]
    for separator in SEPARATORS:  # headers settle it, whatever the titles above them hold
        if find_headers(_records(sample, separator)):
            return separator

    def share_split(separator: str) -> float:
        # A quoted cell's own lines count as rows for the wrong separators.
        splits = [len(cells) > 1 for cells in _records(sample, separator)]
        return sum(splits) / (len(splits) or 1)

    shares = {separator: share_split(separator) for separator in SEPARATORS}
    best = max(SEPARATORS, key=shares.__getitem__)
    return best if shares[best] >= 0.5 else "\t"


def _rows(lines: Iterable[str], separator: str) -> Iterator[RawRow]:
    for number, cells in enumerate(_records(lines, separator), 1):
        if any(cells):
            yield number, enumerate(cells)


def _records(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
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
