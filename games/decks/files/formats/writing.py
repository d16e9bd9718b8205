"""A deck as a file that a spreadsheet opens, and that imports back the same."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.utils.translation import get_language
from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from accounts.languages import base_language
from games.decks.colours import Colour
from games.decks.faces import CardFace, FamilyFace
from games.decks.files.headers import (
    COMPANION,
    CREDIT,
    FRENCH_COLOURS,
    HEADERS,
    LANGUAGE,
    NO_PICTURE,
    file_language,
)
from games.decks.files.language import language_by_words
from games.decks.files.sheets import FORMULA
from games.decks.pictures import is_stored, stored_file

WIDTHS = [22, 22, 30, 60, 12, 10, 11, 10, 24, 40, 10]


def _words_show(families: Sequence[FamilyFace], language: str) -> bool:
    """Whether an import would find the language, whoever makes it. Times tables do not show it."""
    titles = [family.name for family in families]
    names = [[card.name for card in (*f.cards, *f.companions)] for f in families]
    return language in HEADERS and all(
        language_by_words(titles, names, reader) == language for reader in HEADERS
    )


def _rows(families: Sequence[FamilyFace], language: str, credit: str) -> Iterator[list[str]]:
    """Headers are in the deck's language if we have them, and otherwise in the reader's."""
    own = "" if _words_show(families, language) else language
    language = file_language(language if base_language(language) in HEADERS else get_language())
    about = {CREDIT[language]: credit, LANGUAGE[language]: own}
    about = {header: text for header, text in about.items() if text}
    yield [*HEADERS[language], *about]
    first = list(about.values())  # once, on the first card's row
    for family in families:
        colour = FRENCH_COLOURS[Colour(family.colour)] if language == "fr" else family.colour
        once = [colour, family.emblem, family.themes]
        cards = [(card, "") for card in family.cards]
        cards += [(card, COMPANION[language]) for card in family.companions]
        for card, kind in cards or [(CardFace(""), "")]:
            image = card.picture or (NO_PICTURE[language] if card.name else "")
            yield [family.name, card.name, card.clue, card.text, kind, image, *once, *first]
            once, first = ["", "", ""], [""] * len(first)


def _as_text(cell: str) -> str:
    return f"'{cell}" if FORMULA.match(cell) else cell


def to_csv(families: Sequence[FamilyFace], language: str, credit: str = "") -> bytes:
    """French Excel wants semicolons, and takes a file for UTF-8 only by its mark."""
    file = io.StringIO()
    rows = ([_as_text(cell) for cell in row] for row in _rows(families, language, credit))
    csv.writer(file, delimiter=";").writerows(rows)
    return file.getvalue().encode("utf-8-sig")


def to_xlsx(families: Sequence[FamilyFace], language: str, credit: str = "") -> bytes:
    book, file = Workbook(), io.BytesIO()
    book.properties.language = language
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Tablée", "A2"
    for number, row in enumerate(_rows(families, language, credit), 1):
        for column, text in enumerate(row, 1):
            if text:
                # A typed cell needs no apostrophe, unless the text has one of its own to keep.
                cell = sheet.cell(number, column, _as_text(text) if text[0] == "'" else text)
                cell.data_type, cell.number_format = "s", "@"
    for column, width in enumerate(WIDTHS, 1):
        dimension = sheet.column_dimensions[get_column_letter(column)]
        dimension.width, dimension.number_format = width, "@"  # so that 1/2 stays no date
    for header in sheet[1]:
        header.font, header.alignment = Font(bold=True, color="FFFFFF"), Alignment("center")
        header.fill = PatternFill("solid", fgColor="1D5C47")
    book.save(file)
    return file.getvalue()


def to_zip(families: Sequence[FamilyFace], language: str, credit: str = "") -> bytes:
    pictures = {family.emblem for family in families}
    pictures |= {card.picture for f in families for card in (*f.cards, *f.companions)}
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_STORED, strict_timestamps=False) as archive:
        archive.writestr("deck.csv", to_csv(families, language, credit), ZIP_DEFLATED)
        for name in sorted(filter(is_stored, pictures)):
            archive.write(stored_file(name), f"pictures/{name}")
    return file.getvalue()


WRITERS: dict[str, Callable[..., bytes]] = {
    "csv": to_csv,
    "xlsx": to_xlsx,
    "zip": to_zip,
}
