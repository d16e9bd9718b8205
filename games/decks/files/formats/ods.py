"""ODS, streamed. Libraries expand its repeated rows, of which an ordinary file has a million."""

from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from games.decks.files.sheets import MAX_CELLS, RawRow, Sheet, sheet_of
from games.decks.limits import too_many_cells

TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
MAX_COLUMNS = 16_384

Events = Iterator[tuple[str, Element]]


def read_ods(content_xml: IO[bytes]) -> Iterator[Sheet]:
    events: Events = iterparse(content_xml, ("start", "end"))
    hiding: set[str | None] = set()  # styles, which come before the sheets
    for event, element in events:
        if event == "end" and element.tag == f"{STYLE}style":
            if any(part.get(f"{TABLE}display") == "false" for part in element):
                hiding.add(element.get(f"{STYLE}name", ""))
        elif event == "start" and element.tag == f"{TABLE}table":
            name, hidden = (
                element.get(f"{TABLE}name", ""),
                element.get(f"{TABLE}style-name") in hiding,
            )
            sheet = sheet_of(name, _rows(events))
            if not hidden:
                yield sheet


def _rows(events: Events) -> Iterator[RawRow]:
    number = 1
    for seen, (event, element) in enumerate(events):
        if seen > 4 * MAX_CELLS:
            raise too_many_cells()
        if event == "end" and element.tag == f"{TABLE}table":
            return
        if event == "end" and element.tag == f"{TABLE}table-row":
            repeats = int(element.get(f"{TABLE}number-rows-repeated", 1))
            if cells := list(_cells(element)):
                yield from ((number + more, cells) for more in range(repeats))
            number += repeats
            element.clear()


def _cells(row: Element) -> Iterator[tuple[int, str]]:
    column = 0
    for cell in row:
        repeats = int(cell.get(f"{TABLE}number-columns-repeated", 1))
        # Only its own paragraphs: a comment holds some too. Merged cells may hide old text.
        text = " ".join("".join(_words(line)) for line in cell.findall(f"{TEXT}p"))
        text = text or cell.get(f"{OFFICE}value", "")
        if text and cell.tag == f"{TABLE}table-cell":
            yield from ((index, text) for index in range(column, MAX_COLUMNS)[:repeats])
        column += max(repeats, 1)


def _words(element: Element) -> Iterator[str]:
    if element.tag in (f"{TEXT}s", f"{TEXT}tab", f"{TEXT}line-break"):
        yield " "
    yield element.text or ""
    for child in element:
        yield from _words(child)
        yield child.tail or ""
