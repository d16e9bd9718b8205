"""Files that people download: large ones, and spreadsheets of figures."""

import io
import math
import re
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from string import ascii_uppercase
from typing import TYPE_CHECKING, NamedTuple

from asgiref.sync import sync_to_async
from django.http import FileResponse, HttpResponse
from django.utils.http import content_disposition_header

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

Rows = Iterable[Sequence[object]]  # the first is the header

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

COLUMN_WIDTH = 16  # in letters
PAGE_WIDTH = 240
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

    sheet.freeze_panes = "B2"
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column)
            cell.value = _NOT_XML.sub("", value) if isinstance(value, str) else value
            if isinstance(value, str):
                cell.data_type = "s"  # so that a name such as =1+1 stays a name
    for cell in sheet[1]:
        sheet.column_dimensions[cell.column_letter].width = COLUMN_WIDTH
        cell.font, cell.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", "1D5C47")
        cell.alignment = Alignment("center", "center", wrap_text=True)


def _rule(sheet: "Worksheet", printed: Printed) -> None:
    from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
    from openpyxl.styles.fonts import DEFAULT_FONT

    # By name, since a style is slow to give to a cell piece by piece.
    line, centred = Side("thin", "999999"), Alignment("center", "center")
    usual = {"border": Border(line, line, line, line), "font": DEFAULT_FONT, "alignment": centred}
    styles = {
        "words": {"alignment": Alignment(vertical="center", wrap_text=True), "number_format": "@"},
        "figure": {},
        "day": {"number_format": "mm-dd-yy"},  # the built-in one, which follows the reader's locale
        "stressed": {
            "font": Font(DEFAULT_FONT.name, 11, True),
            "fill": PatternFill("solid", "F5B8B0"),
        },
    }
    for name in styles.keys() - sheet.parent.named_styles:
        sheet.parent.add_named_style(NamedStyle(name, **usual | styles[name]))
    sheet.freeze_panes = f"{ascii_uppercase[printed.frozen]}2"
    for (heading, *cells), width in zip(sheet.columns, printed.widths, strict=True):
        sheet.column_dimensions[heading.column_letter].width = width
        if width <= NARROW:
            heading.alignment = Alignment("center", "bottom", textRotation=90)
        for cell in cells:
            if width <= NARROW:
                cell.style = "stressed" if cell.value == printed.stressed else "figure"
            else:
                cell.style = {"s": "words", "d": "day"}.get(cell.data_type, "figure")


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
    sheet.oddHeader.center.text = literal(printed.header)
    sheet.oddFooter.center.text = literal(printed.footer) or None
