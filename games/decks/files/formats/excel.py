"""XLSX, streamed so that a stray cell far away costs nothing, and the older XLS."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from games.decks.files.formats.values import shown
from games.decks.files.sheets import LAST_ROW, MAX_CELLS, RawRow, Sheet, sheet_of
from games.decks.limits import too_many_cells

MAX_CELLS_VISITED = 20 * MAX_CELLS  # formatted but empty ones count too

warnings.filterwarnings("ignore", module="openpyxl")  # about styles and drawings, which we skip


def read_xlsx(content: bytes) -> Iterator[Sheet]:
    import openpyxl  # slow to load, and a CSV has no use for it

    file = io.BytesIO(content)
    with closing(openpyxl.load_workbook(file, True, data_only=True, keep_links=False)) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                yield sheet_of(sheet.title, _xlsx_rows(sheet))


def _xlsx_rows(sheet: Any) -> Iterator[RawRow]:
    sheet.reset_dimensions()  # programs write wrong ones
    visited = 0
    for number, cells in enumerate(sheet.iter_rows(), 1):
        visited += len(cells)
        if number > LAST_ROW or visited > MAX_CELLS_VISITED:
            raise too_many_cells()
        if filled := [cell for cell in cells if cell.value is not None]:
            yield number, [(cell.column, shown(cell.value, cell.number_format)) for cell in filled]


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
    if cell.ctype not in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        return str(cell.value)
    value = cell.value
    if cell.ctype == xlrd.XL_CELL_DATE:
        moment = xlrd.xldate_as_datetime(value, book.datemode)
        value = moment.time() if value < 1 else moment
    return shown(value, book.format_map[book.xf_list[cell.xf_index].format_key].format_str or "")
