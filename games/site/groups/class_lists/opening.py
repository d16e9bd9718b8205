"""A class list's cells. They travel in the page between steps, so the server keeps none."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from django.core import signing
from django.utils.translation import gettext as _

from games.decks.files.formats.encodings import LEGACY
from games.decks.files.formats.text import read_text
from games.decks.files.sheets import Row, Sheet, sheet_of
from games.decks.limits import DeckFileError, LimitError

MAX_ROWS = 2_000  # a whole school's, from which one class is chosen
MAX_COLUMNS = 150
MAX_CELLS = 50_000
MAX_CELL_LENGTH = 100
_SALT = "class list"
_WHOLE_NAME = re.compile("[A-ZÀ-Ý][A-ZÀ-Ý'’][A-ZÀ-Ý'’ -]{0,40} [A-ZÀ-Ý][a-zà-ÿ]")
_FULL_STOP = re.compile(r"( (?:et|and) .{0,40}\w{3})\.$")


@dataclass(frozen=True, slots=True)
class ClassFile:
    sheets: list[Sheet]
    encoding: str = ""  # if it is only a guess

    def signed(self) -> str:
        sheets = [[sheet.name, sheet.rows] for sheet in self.sheets]
        return signing.dumps([sheets, self.encoding], salt=_SALT, compress=True)

    @classmethod
    def from_signed(cls, text: str) -> "ClassFile":
        try:
            sheets, encoding = signing.loads(text, salt=_SALT)
        except signing.BadSignature:
            raise DeckFileError(_("That did not go through. Try again.")) from None
        return cls([Sheet(name, [Row(*row) for row in rows]) for name, rows in sheets], encoding)

    def sheet(self, place: int, encoding: str) -> Sheet:
        """In another encoding if need be: one of a byte a letter gives the bytes back."""
        sheet = self.sheets[place]
        if encoding == self.encoding:
            return sheet

        def again(cell: str) -> str:
            return cell.encode(self.encoding, "replace").decode(encoding, "replace")

        return replace(sheet, rows=[Row(n, list(map(again, cells))) for n, cells in sheet.rows])


def open_class_file(content: bytes) -> ClassFile:
    """For a child process."""
    from games.decks.files.formats.opening import open_spreadsheet  # the server never needs it

    try:
        contents = open_spreadsheet(content)
    except LimitError:  # whose message is about cards
        raise _too_big() from None
    guesses = set(contents.encodings)
    guess = guesses.pop() if len(guesses) == 1 and guesses <= LEGACY.keys() else ""
    return ClassFile(_checked(contents.sheets), guess)


def open_pasted(text: str) -> ClassFile:
    try:
        return ClassFile(_checked([read_text(text)]))
    except LimitError:
        raise _too_big() from None


def no_name() -> DeckFileError:
    return DeckFileError(_("There is no name in this list. Write one on each line."))


def _checked(sheets: list[Sheet]) -> list[Sheet]:
    if not (sheets := [_split(sheet) for sheet in sheets if sheet.rows]):
        raise no_name()
    sizes = [(len(sheet.rows), len(sheet.rows[0].cells)) for sheet in sheets]
    if (
        sum(rows for rows, _columns in sizes) > MAX_ROWS
        or max(columns for _rows, columns in sizes) > MAX_COLUMNS
        or sum(rows * columns for rows, columns in sizes) > MAX_CELLS
    ):
        raise _too_big()
    return [
        replace(s, rows=[Row(n, [cell[:MAX_CELL_LENGTH] for cell in row]) for n, row in s.rows])
        for s in sheets
    ]


def _split(sheet: Sheet) -> Sheet:
    """Typed names are separated in any way: « Léa, Tom ; Sam et Zoé. »"""
    if len(sheet.rows) > 2 and len(sheet.rows[0].cells) > 1:
        return sheet
    marks = r"[,;](?![^(]{0,40}\))| (?:et|and|&) (?!\w*(?i:noms?|names?)\b)"
    if sum(len(_WHOLE_NAME.findall(row.cells[0])) > 1 for row in sheet.rows) * 2 >= len(sheet.rows):
        marks += (
            f"|(?:(?<=[a-zà-ÿ\\d] )|(?<= [FGM] ))(?={_WHOLE_NAME.pattern})"  # a PDF's two columns
        )
    if len(sheet.rows) == 1:
        marks += "| [-–/] "
    elif len(sheet.rows[0].cells) > 1 and len({len(row.filled) for row in sheet.rows}) == 1:
        return sheet

    def parts(cells: Sequence[str]) -> Iterator[str]:
        for cell in cells:
            yield from re.split(marks, _FULL_STOP.sub(r"\1", cell))

    split = sheet_of(sheet.name, ((n, enumerate(parts(cells))) for n, cells in sheet.rows))
    return split if split.rows else sheet


def _too_big() -> DeckFileError:
    return DeckFileError(
        _("This list has far more cells than a class needs. Copy your class alone, and paste it.")
    )
