"""XLSX, streamed so that a stray cell far away costs nothing, and the older XLS."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from games.decks.files.formats.dates import EPOCH_1900
from games.decks.files.formats.values import shown
from games.decks.files.sheets import LAST_ROW, MAX_CELLS, RawRow, Sheet, sheet_of
from games.decks.limits import too_many_cells

MAX_CELLS_VISITED = 20 * MAX_CELLS  # formatted but empty ones count too

# Excel's built-in formats, as the libraries spell them, that are not what a sheet shows.
_BUILT_IN = {
    # "As this computer writes dates"
    **dict.fromkeys(["mm-dd-yy", "m/d/yy"], "dd/mm/yyyy"),
    "m/d/yy h:mm": "dd/mm/yyyy hh:mm",
    # Slips of openpyxl's
    "mmss.0": "mm:ss.0",
    r'_("$"* #,##0.00_)_("$"* \(#,##0.00\)_("$"* "-"??_)_(@_)': '"$"#,##0.00;"$"(#,##0.00);"$"-',
}
_OWN_LONG_DATE, _OWN_TIME = ("[$-f800]", "[$-x-sysdate]"), ("[$-f400]", "[$-x-systime]")
# "Strict Open XML" is the same format under other names, which openpyxl does not know.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)/")
_ORDINARY = rb"http://schemas.openxmlformats.org/\1/2006/"

warnings.filterwarnings("ignore", module="openpyxl")  # about styles and drawings, which we skip


def read_xlsx(content: bytes) -> Iterator[Sheet]:
    import openpyxl  # slow to load, and a CSV has no use for it

    file = _not_strict(io.BytesIO(content))
    with closing(openpyxl.load_workbook(file, True, data_only=True, keep_links=False)) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                yield sheet_of(sheet.title, _xlsx_rows(sheet))


def _not_strict(file: io.BytesIO) -> io.BytesIO:
    with ZipFile(file) as strict:

        def content(name: str) -> bytes:
            with strict.open(name) as part:
                return part.read(strict.getinfo(name).file_size + 1)  # even if its header lies

        if not _STRICT.search(content("xl/workbook.xml")):
            return file
        with ZipFile(ordinary := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as copy:
            for name in set(strict.namelist()):
                if name.endswith((".xml", ".rels")) and not name.startswith("docProps/"):
                    copy.writestr(name, _STRICT.sub(_ORDINARY, content(name)))
    return ordinary


def _xlsx_rows(sheet: Any) -> Iterator[RawRow]:
    sheet.reset_dimensions()  # programs write wrong ones
    visited = 0
    for number, cells in enumerate(sheet.iter_rows(), 1):
        visited += len(cells)
        if number > LAST_ROW or visited > MAX_CELLS_VISITED:
            raise too_many_cells()
        if filled := [cell for cell in cells if cell.value is not None]:
            yield number, [(cell.column, _xlsx_text(cell, sheet.parent.epoch)) for cell in filled]


def _xlsx_text(cell: Any, epoch: datetime.datetime) -> str:
    value, pattern = cell.value, cell.number_format
    if cell.data_type == "e":
        return str(value)
    if cell.data_type == "d":  # back to the number that the sheet holds
        from openpyxl.utils.datetime import to_excel

        value = to_excel(value, epoch)  # type: ignore[no-untyped-call]
        pattern = "dd/mm/yyyy" if pattern == "General" else pattern
    return _text(value, pattern, epoch)


def _text(value: object, pattern: str, epoch: datetime.datetime) -> str:
    if pattern.lower().startswith(_OWN_LONG_DATE):
        pattern = "dddd d mmmm yyyy"
    elif pattern.lower().startswith(_OWN_TIME):
        pattern = "hh:mm:ss"
    return shown(value, _BUILT_IN.get(pattern, pattern), epoch)


def read_xls(content: bytes) -> Iterator[Sheet]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    for sheet in book.sheets():
        if not sheet.visibility:
            rows = enumerate(sheet.get_rows(), 1)
            yield sheet_of(
                sheet.name, ((n, enumerate(_xls_text(book, c) for c in row)) for n, row in rows)
            )


def _xls_text(book: Any, cell: Any) -> str:
    import xlrd

    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return shown(bool(cell.value))
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code[cell.value])
    if cell.value == "":
        return ""
    pattern = book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""
    return _text(cell.value, pattern, EPOCH_1900 + datetime.timedelta(days=1462 * book.datemode))
