"""A group's stats as a spreadsheet: a sheet a game, a row a member, and bots' games apart."""

import io
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from accounts.models import User
from games.stats.summaries import Summary
from games.tables.box import Box, boxes

_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


def workbook_of(people: Sequence[User], summaries: Mapping[int, list[Summary]]) -> bytes:
    book, file = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for with_bots in (False, True):
        for box in boxes().values():
            title = _("%(game)s with bots") % {"game": box.title} if with_bots else str(box.title)
            rows = [_header(box)]
            for person in people:
                own = summaries.get(person.pk, [])
                found = (s for s in own if (s.game, s.with_bots) == (box.name, with_bots))
                rows.append(_row(person, next(found, None)))
            _add_sheet(book, title, rows)
    book.save(file)
    return file.getvalue()


def _header(box: Box) -> list[object]:
    usual = [
        _("Name at the table"),
        _("Username"),
        _("Games played"),
        pgettext("games won", "Wins"),
        _("Mean place"),
    ]
    samples = box.figures(defaultdict(lambda: 1))
    figures = [f"{one.label} (%)" if one.text.endswith("%") else one.label for one in samples]
    return [*usual, _("Rating"), _("Provisional rating"), _("Last game"), *figures]


def _row(person: User, summary: Summary | None) -> list[object]:
    who = [person.display_name, None if person.is_guest else person.username]
    if not summary:
        return [*who, 0, 0]
    played = [summary.games, summary.wins, round(summary.mean_place, 2)]
    rating = [summary.rating, _("yes") if summary.provisional else None]
    figures = [figure.number for figure in summary.figures]
    return [*who, *played, *rating, summary.last_played.date(), *figures]


def _add_sheet(book: Workbook, title: str, rows: list[list[object]]) -> None:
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
