"""Files that people download: large ones, and spreadsheets of figures."""

import io
import math
import re
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from functools import partial
from string import ascii_uppercase
from textwrap import wrap
from typing import TYPE_CHECKING, Any, NamedTuple

from asgiref.sync import sync_to_async
from django.http import FileResponse, HttpResponse
from django.utils.http import content_disposition_header

if TYPE_CHECKING:
    from openpyxl.styles import NamedStyle
    from openpyxl.worksheet.worksheet import Worksheet

Rows = Iterable[Sequence[Any]]  # the first is the header

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

COLUMN_WIDTH = 16  # in letters
PAGE_WIDTH = 240
LINE_HEIGHT, TALLEST_ROW = 15, 409  # in points. Excel allows no taller
NARROW = 4  # a column of marks, under a heading that is turned sideways

_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Printed(NamedTuple):
    """A sheet that is ruled, and laid out to fit the width of A4."""

    rows: Rows
    widths: Sequence[int]  # of each column
    header: str  # on every page, as is the footer
    footer: str = ""
    frozen: int = 1  # the columns that stay in view
    stressed: str = ""  # cells that hold only this stand out


class Download(FileResponse):
    """Under ASGI, Django would first read the whole file into memory."""

    block_size = 256 * 1024

    async def __aiter__(self) -> AsyncIterator[bytes]:
        blocks = iter(self)
        while block := await sync_to_async(lambda: next(blocks, b""))():
            yield block


def download_xlsx(sheets: Mapping[str, Rows | Printed], file_name: str) -> HttpResponse:
    # Heavy, and most servers never need it.
    from openpyxl import Workbook

    book, file = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for style in _styles():
        book.add_named_style(style)
    for title, content in sheets.items():
        sheet = book.create_sheet(title)
        _write(sheet, content.rows if isinstance(content, Printed) else content)
        if isinstance(content, Printed):
            _rule(sheet, content)
            _lay_out_pages(sheet, content)
    book.save(file)
    name = content_disposition_header(True, file_name)
    return HttpResponse(file.getvalue(), XLSX, headers={"Content-Disposition": name})


def _write(sheet: "Worksheet", rows: Rows) -> None:
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    sheet.freeze_panes = "B2"
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column)
            cell.value = _NOT_XML.sub("", value) if isinstance(value, str) else value
            if isinstance(value, str):
                cell.data_type = "s"  # so that a name such as =1+1 stays a name
    for cell in sheet[1]:
        sheet.column_dimensions[get_column_letter(cell.column or 1)].width = COLUMN_WIDTH
        cell.font, cell.fill = (
            Font("Calibri", 11, bold=True, color="FFFFFF"),
            PatternFill("solid", "1D5C47"),
        )
        cell.alignment = Alignment("center", "center", wrap_text=True)


def _styles() -> list["NamedStyle"]:
    """Named, since a style is slow to give to a cell piece by piece."""
    from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side

    line, centred = Side("thin", "999999"), Alignment("center", "center")
    font, border = Font("Calibri", 11), Border(line, line, line, line)
    style = partial(NamedStyle, font=font, border=border, alignment=centred)
    return [
        style("words", alignment=Alignment(vertical="center", wrap_text=True), number_format="@"),
        style("figure"),
        style("day", number_format="mm-dd-yy"),  # built in, so it follows the reader's locale
        style("stressed", font=Font("Calibri", 11, True), fill=PatternFill("solid", "F5B8B0")),
    ]


def _rule(sheet: "Worksheet", printed: Printed) -> None:
    from openpyxl.styles import Alignment
    from openpyxl.utils import get_column_letter

    sheet.freeze_panes = f"{ascii_uppercase[printed.frozen]}2"
    for (heading, *cells), width in zip(sheet.columns, printed.widths, strict=True):
        sheet.column_dimensions[get_column_letter(heading.column or 1)].width = width
        if width <= NARROW:
            heading.alignment = Alignment("center", "bottom", textRotation=90)
        for cell in cells:
            if width <= NARROW:
                cell.style = "stressed" if cell.value == printed.stressed else "figure"
            else:
                cell.style = {"s": "words", "d": "day"}.get(cell.data_type, "figure")
    for number, row in enumerate(sheet.values, 1):  # since not every program fits rows by itself
        lines = max(map(_lines, row, printed.widths))
        sheet.row_dimensions[number].height = min(LINE_HEIGHT * lines, TALLEST_ROW)


def _lines(value: object, width: int) -> int:
    if not isinstance(value, str):
        return 1
    return math.ceil(len(value) / 2) if width <= NARROW else len(wrap(value, width - 2)) or 1


def _lay_out_pages(sheet: "Worksheet", printed: Printed) -> None:
    """One page wide, unless that would be too small to read."""

    def literal(text: str) -> str:  # & starts a code, and Excel refuses over 255 letters
        return _NOT_XML.sub("", text)[:120].replace("&", "&&")

    width, setup = sum(printed.widths), sheet.page_setup
    setup.paperSize = sheet.PAPERSIZE_A4
    setup.orientation = "landscape" if width > 100 else "portrait"
    setup.fitToPage, setup.fitToWidth, setup.fitToHeight = True, math.ceil(width / PAGE_WIDTH), 0
    sheet.page_margins.left = sheet.page_margins.right = 0.4
    sheet.print_title_rows = "1:1"
    sheet.print_title_cols = f"A:{ascii_uppercase[printed.frozen - 1]}"
    for margin, text in ((sheet.oddHeader, printed.header), (sheet.oddFooter, printed.footer)):
        if margin is not None and text:
            margin.center.text = literal(text)
