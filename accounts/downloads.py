"""Files that people download: large ones, and spreadsheets of figures."""

import io
import re
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence

from asgiref.sync import sync_to_async
from django.http import FileResponse, HttpResponse
from django.utils.http import content_disposition_header

Rows = Iterable[Sequence[object]]  # the first is the header

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


class Download(FileResponse):
    """Under ASGI, Django would first read the whole file into memory."""

    block_size = 256 * 1024

    async def __aiter__(self) -> AsyncIterator[bytes]:
        blocks = iter(self)
        while block := await sync_to_async(lambda: next(blocks, b""))():
            yield block


def download_xlsx(sheets: Mapping[str, Rows], file_name: str) -> HttpResponse:
    # Heavy, and most servers never need it.
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    book, file = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "B2"
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                cell = sheet.cell(number, column)
                cell.value = _NOT_XML.sub("", value) if isinstance(value, str) else value
                if isinstance(value, str):
                    cell.data_type = "s"  # so that a name such as =1+1 stays a name
        for cell in sheet[1]:
            sheet.column_dimensions[get_column_letter(cell.column or 1)].width = 16
            cell.font, cell.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", "1D5C47")
            cell.alignment = Alignment("center", "center", wrap_text=True)
    book.save(file)
    name = content_disposition_header(True, file_name)
    return HttpResponse(file.getvalue(), XLSX, headers={"Content-Disposition": name})
