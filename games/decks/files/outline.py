"""What a preview needs of a file. It stays small, whatever the file held."""

from dataclasses import dataclass, field, replace

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.decks.files.deck import FileDeck, Problem
from games.decks.files.layout import Layout, Shape, likeliest_sheet, recognise
from games.decks.files.reading import read_deck
from games.decks.files.sheets import Contents, Row, Sheet
from games.decks.limits import DeckFileError, LimitError
from games.decks.words import shortened
from games.rules.entries import Json

SHOWN_PROBLEMS = 500
SHOWN_ROWS = 4
SHOWN_COLUMNS = 200
SHOWN_LENGTH = 40


@dataclass(slots=True)
class Outline:
    language: str  # of its messages
    contents: Contents  # its encodings, and its sheets' names with no rows
    number: int  # of the sheet that was read
    layout: Layout
    sample: list[Row]
    columns: dict[int, str]  # what to call each, by its place
    deck: FileDeck | None = None
    trouble: str = ""  # why there is no deck
    readings: list[tuple[Shape, FileDeck | None]] = field(default_factory=list)  # of a square
    encoding_error: str = ""  # why the chosen encoding was not used

    def agrees_with(self, answers: Json) -> bool:
        """Whether someone who saw this first outline has asked for no other."""
        layout = self.layout
        same_columns = "columns" not in answers or (
            (answers["columns"], answers["headed"], "")
            == (layout.columns, layout.headed, layout.doubt)
        )
        return (
            self.language == get_language()
            and answers.get("sheet") in (None, self.number)
            and answers.get("shape") in (None, layout.shape)
            and not answers.get("encoding")
            and same_columns
        )


def outline_of(contents: Contents, answers: Json) -> Outline:
    """`answers` are what an editor has said of the sheet, its shape and its columns."""
    number = answers.get("sheet")
    if number is None or number >= len(contents.sheets):
        number = likeliest_sheet(contents)
    sheet = contents.sheets[number]
    layout = _layout(sheet, answers)
    sheets = [Sheet(shortened(each.name, 200), []) for each in contents.sheets]
    names = Contents(sheets, encodings=contents.encodings)
    outline = Outline(get_language(), names, number, layout, *_sample(sheet, layout))
    if not layout.shape:
        shapes = (Shape.COLUMNS, Shape.ROWS)
        outline.readings = [(shape, _read_as(contents, sheet, shape)) for shape in shapes]
    if not layout.readable:
        outline.trouble = layout.doubt or _("Say which columns hold the family and the card.")
        return outline
    try:
        outline.deck = _read(contents, sheet, layout)
    except DeckFileError as error:
        # Too many cards may come of a wrong guess, which its editor can put right.
        if isinstance(error, LimitError) and not (answers or layout.doubt):
            raise
        outline.trouble = str(error)
    return outline


def _layout(sheet: Sheet, answers: Json) -> Layout:
    layout = recognise(sheet, answers.get("shape") or "")
    if layout.shape == Shape.LONG and "columns" in answers:
        width = len(sheet.rows[0].cells)
        columns = {name: place for name, place in answers["columns"].items() if place < width}
        if answers.get("new_encoding"):  # a header such as « thèmes » may only now be readable
            top = sheet.rows[layout.top].cells
            for name, place in layout.columns.items():
                if not top[place].isascii() and place not in columns.values():
                    columns.setdefault(name, place)
        return replace(layout, columns=columns, headed=answers["headed"], doubt="")
    return layout


def _sample(sheet: Sheet, layout: Layout) -> tuple[list[Row], dict[int, str]]:
    rows = sheet.rows[layout.top : layout.top + SHOWN_ROWS]
    top, below = rows[0].cells, rows[-1].cells
    places = sorted({*range(len(top))[:SHOWN_COLUMNS], *layout.columns.values()})
    sample = [
        Row(row.number, [shortened(row.cells[n], SHOWN_LENGTH) for n in places]) for row in rows
    ]
    return sample, {n: shortened(top[n] or f"({below[n]})", SHOWN_LENGTH) for n in places}


def _read(contents: Contents, sheet: Sheet, layout: Layout) -> FileDeck:
    deck = read_deck(contents, sheet, layout)
    # Every cell may have one. Those that are only counted need no words.
    deck.problems[SHOWN_PROBLEMS:] = [Problem(0, "")] * (len(deck.problems) - SHOWN_PROBLEMS)
    return deck


def _read_as(contents: Contents, sheet: Sheet, shape: Shape) -> FileDeck | None:
    try:
        return _read(contents, sheet, Layout(shape))
    except DeckFileError:
        return None
