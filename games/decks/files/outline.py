"""What a preview needs of a file. It stays small, whatever the file held."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.decks.files.deck import FileDeck, Problem
from games.decks.files.grid import Grid, grid_of
from games.decks.files.headers import Column
from games.decks.files.layout import likeliest_sheet, recognise
from games.decks.files.layouts.shapes import Layout, Shape
from games.decks.files.reading import read_deck
from games.decks.files.sheets import Contents, Row, Sheet
from games.decks.limits import MAX_CARDS, DeckFileError, LimitError
from games.decks.words import shortened
from games.rules.entries import Json

SHOWN_PROBLEMS = 500
SAMPLE_FAMILIES = 4
LAYOUT_ANSWERS = ("shape", "columns", "headed", "cut", "left_out", "clued", "name_is_card")
NAMING = (Column.FAMILY, Column.CARD)  # with other such columns, the cards are others
CORRECTIONS = ("rows", "cells")  # by a row's index, `3`, and by a cell's, `3.0`


@dataclass(frozen=True, slots=True)
class Sample:
    """The start of one reading of a table."""

    families: list[tuple[str, str]]  # each one's name, and its cards'
    count: int
    sizes: tuple[int, int]  # of the smallest and the largest


@dataclass(slots=True)
class Outline:
    language: str  # of its messages
    contents: Contents  # its encodings, and its sheets' names with no rows
    number: int  # of the sheet that was read
    layout: Layout
    grid: Grid
    deck: FileDeck | None = None
    trouble: str = ""  # why there is no deck
    readings: dict[str, Sample] = field(default_factory=dict)  # if it reads either way
    encoding_error: str = ""  # why the chosen encoding was not used

    def agrees_with(self, answers: Json) -> bool:
        """Whether someone who saw this first outline has asked for no other."""
        shown = {name: getattr(self.layout, name) for name in LAYOUT_ANSWERS}
        shown |= {"left_out": sorted(self.layout.left_out), "sheet": self.number, "page": 0}
        settles_a_doubt = "columns" in answers and self.layout.doubt and not self.layout.pairs
        return (
            self.language == get_language()
            and all(answers.get(name) in (None, value) for name, value in shown.items())
            and not any(map(answers.get, ("encoding", *CORRECTIONS)))
            and not settles_a_doubt
        )


def outline_of(contents: Contents, answers: Json) -> Outline:
    """`answers` are what someone has said of the sheet, its shape, its columns and its rows."""
    number = answers.get("sheet")
    if number is None or number >= len(contents.sheets):
        number = likeliest_sheet(contents)
    given = contents.sheets[number]
    guess = recognise(given)
    usual = _in_shape(given, guess, answers.get("shape"))
    answered = _answered(given, usual, answers)
    sheet, layout = _corrected(given, answered, answers)
    corrected = replace(contents, sheets=[sheet if s is given else s for s in contents.sheets])
    deck, trouble = None, ""
    if not layout.readable:
        trouble = layout.doubt or _("Say which columns hold the family and the card.")
    else:
        try:
            deck = read_deck(corrected, sheet, layout)
        except DeckFileError as error:
            # Too many cards may come of a wrong guess, which its editor can put right.
            if isinstance(error, LimitError) and not (answers or layout.doubt):
                raise
            trouble = str(error)
    grid = grid_of(sheet, layout, deck.uses if deck else None, answers.get("page") or 0)
    if deck:
        _lighten(deck)
        uncorrected = _uncorrected(usual, answered)
        if (sheet, layout) != (given, uncorrected):
            with suppress(DeckFileError):
                _keep_places(deck, read_deck(contents, given, uncorrected))
    sheets = [Sheet(shortened(each.name, 200), []) for each in contents.sheets]
    names = Contents(sheets, encodings=contents.encodings)
    outline = Outline(get_language(), names, number, layout, grid, deck, trouble)
    for shape in (Shape.COLUMNS, Shape.ROWS) if guess.both_ways else ():
        if deck and shape == layout.shape:
            outline.readings[shape] = _sample(deck)
            continue
        with suppress(DeckFileError):
            other = replace(recognise(given, shape), skipped=layout.skipped)
            outline.readings[shape] = _sample(read_deck(corrected, sheet, other))
    return outline


def _in_shape(sheet: Sheet, guess: Layout, shape: str | None) -> Layout:
    if shape:
        return guess if shape == guess.shape else recognise(sheet, shape)
    # English verbs, with their forms for clues, are likelier than any reading by six.
    if guess.both_ways and guess.shape != Shape.ROWS:
        by_rows = recognise(sheet, Shape.ROWS)
        return by_rows if by_rows.clued else guess
    return guess


def _answered(sheet: Sheet, layout: Layout, answers: Json) -> Layout:
    if "columns" not in answers:
        return layout
    width = len(sheet.rows[0].cells)
    columns = {name: place for name, place in answers["columns"].items() if place < width}
    if answers.get("new_encoding"):  # a header such as « thèmes » may only now be readable
        top = sheet.rows[layout.top].cells
        for name, place in layout.columns.items():
            if not top[place].isascii() and place not in columns.values():
                columns.setdefault(name, place)
    said = {name: answers[name] for name in LAYOUT_ANSWERS if name in answers}
    said |= {"columns": columns, "left_out": frozenset(answers.get("left_out", ()))}
    # A word list says what it is for as long as it has no families of its own.
    still_a_list = layout.pairs and Column.FAMILY not in columns
    return replace(layout, **said, doubt=layout.doubt if still_a_list else "")


def _corrected(sheet: Sheet, layout: Layout, answers: Json) -> tuple[Sheet, Layout]:
    rows = list(sheet.rows)
    for key, text in answers.get("cells", {}).items():
        index, place = map(int, key.split("."))
        if index < len(rows) and place < len(cells := list(rows[index].cells)):
            cells[place] = text
            rows[index] = Row(rows[index].number, cells)
    ticks = {int(key): kept for key, kept in answers.get("rows", {}).items()}
    ticked = {index for index, kept in ticks.items() if kept and index < len(rows)}
    unticked = {index for index, kept in ticks.items() if not kept and index < len(rows)}
    # A title that is ticked is read. Under a first row that is unticked, the next is first.
    skipped = unticked | (set(range(layout.top)) - ticked)
    top = next((index for index in range(len(rows)) if index not in skipped), layout.top)
    skipped = {index for index in skipped if index >= min(top, layout.top)}
    return Sheet(sheet.name, rows), replace(layout, top=top, skipped=frozenset(skipped))


def _uncorrected(usual: Layout, answered: Layout) -> Layout:
    """The reading that gives cards their places: only the naming columns can change those."""
    columns = {name: at for name, at in usual.columns.items() if name not in NAMING}
    columns |= {name: at for name, at in answered.columns.items() if name in NAMING}
    return replace(usual, columns=columns, cut=answered.cut, doubt=answered.doubt)


def _keep_places(deck: FileDeck, uncorrected: FileDeck) -> None:
    """Pictures are chosen by place, and must stay on their cards when others are unticked."""
    cards = {card.source: (f, card) for f in uncorrected.families for card in f.cards}
    by_name = {family.name: family.place for family in uncorrected.families}
    taken = {by_name[family.name] for family in deck.families if family.name in by_name}
    for number, family in enumerate(deck.families, MAX_CARDS):
        before = [cards[card.source][0].place for card in family.cards if card.source in cards]
        if family.name in by_name:
            family.place = by_name[family.name]
        elif not family.to_name:
            family.place = next((place for place in before if place not in taken), str(number))
            taken.add(family.place)
        for card in family.cards:
            index, place = card.source
            fresh = f"{2 * MAX_CARDS + index}.{place}"
            card.place = cards[card.source][1].place if card.source in cards else fresh


def _lighten(deck: FileDeck) -> None:
    """Every cell may have a problem. Those that are only counted need no words."""
    deck.uses = {}
    left_out = set(deck.left_out)
    deck.problems = [problem for problem in deck.problems if problem not in left_out]
    for each in (deck.problems, deck.left_out):
        each[SHOWN_PROBLEMS:] = [Problem(0, "")] * (len(each) - SHOWN_PROBLEMS)


def _sample(deck: FileDeck) -> Sample:
    families = [
        (family.name, shortened(", ".join(card.name for card in family.cards), 120))
        for family in deck.families[:SAMPLE_FAMILIES]
    ]
    sizes = [family.size for family in deck.families]
    return Sample(families, len(sizes), (min(sizes), max(sizes)))
