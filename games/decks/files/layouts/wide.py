"""The wide shapes. Both come down to lines of cells, each a family's name and then its cards."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from games.decks.files.headers import Column, header_words, is_usual_header, meaning, says_companion
from games.decks.files.layouts import verbs
from games.decks.files.layouts.shapes import Layout, Shape
from games.decks.files.sheets import Row, Sheet
from games.rules.families import COLLECTION_FAMILY_SIZES, DEFAULT_FAMILY_SIZE

CLASSIC = 1 + DEFAULT_FAMILY_SIZE  # cells in a line
SHORTEST = 1 + COLLECTION_FAMILY_SIZES[0]
ANNOUNCED = re.compile(r"^famil(?:le|y)\s*:\s*", re.IGNORECASE)
_LABEL_WORDS = {"carte", "card", "membre", "member", "mot", "word", "n", "no", "numero"}
_FAMILY_WORDS = {"famille", "family", "nom", "name", "category", "categorie", "groupe", "group"}


class Cell(NamedTuple):
    text: str
    at: tuple[int, int]  # its row's index, and its place in it


Line = Sequence[Cell]


class Lines(NamedTuple):
    families: list[Line]
    labels: Sequence[str] = ()  # what each place in a line holds, if the sheet says


class Reading(NamedTuple):
    layout: Layout
    lines: Lines
    sizes: list[int]  # how many different cards each family has
    settled: bool  # whether its labels rule out the other wide shape

    @property
    def is_classic(self) -> bool:
        """Whether it has six cards a family, as a rule."""
        return self.sizes.count(DEFAULT_FAMILY_SIZE) * 2 >= len(self.sizes) > 0

    @property
    def is_playable(self) -> bool:
        playable = sum(size in COLLECTION_FAMILY_SIZES for size in self.sizes)
        return playable * 3 >= len(self.sizes) * 2 > 0


def lines_of(sheet: Sheet, layout: Layout) -> Lines:
    indexes = range(layout.top, len(sheet.rows))
    places = [place for place in filled_places(sheet, layout.top) if place not in layout.left_out]

    def cells(band: Sequence[int]) -> list[Line]:
        kept = (index for index in band if index not in layout.skipped)
        return [[Cell(sheet.rows[i].cells[place], (i, place)) for place in places] for i in kept]

    if layout.shape == Shape.ROWS:
        first = layout.columns.get(Column.FAMILY)
        places.sort(key=lambda place: place != first)
        lines = cells(indexes) if places else []
    else:
        bands = (cells(band) for band in _bands(sheet.rows, indexes))
        columns = (line for band in bands for line in zip(*band, strict=True))
        lines = [line for line in columns if any(cell.text for cell in line)]
    labels: list[str] = []
    if lines and layout.headed:
        labels = _texts(lines.pop(0))
    elif lines and layout.clued and (form := verbs.first_form([*map(_texts, lines)])) is not None:
        labels = verbs.form_labels(len(lines[0]), form)
    if layout.name_is_card:
        return Lines([[line[0], *line] for line in lines], labels and ["", *labels])
    return Lines(lines, labels)


def _bands(rows: Sequence[Row], indexes: range) -> list[range]:
    """Families in columns may stand in bands of one height, with an empty row between two."""
    starts = [i for i in indexes if i == indexes[0] or rows[i].number > rows[i - 1].number + 1]
    bands = [range(start, end) for start, end in pairwise([*starts, indexes.stop])]
    heights = {len(band) - 1 for band in bands}
    regular = len(heights) == 1 or len(rows[0].cells) == 1
    return bands if regular and heights <= {*COLLECTION_FAMILY_SIZES} else [indexes]


def filled_places(sheet: Sheet, top: int) -> list[int]:
    rows = sheet.rows[top:]
    return [place for place in range(len(rows[0].cells)) if any(r.cells[place] for r in rows)]


def first_below_titles(rows: Sequence[Row]) -> int:
    """Titles are the first rows that are nearly empty, or that an empty row sets apart."""
    widest = max(len(row.filled) for row in rows)
    start = 0
    for index, row in enumerate(rows[:-1]):
        count = len(set(row.filled))
        if count == 1 and 1 < len(row.filled) <= SHORTEST and verbs.first_form([row.filled]) == 0:
            break  # put, put, put
        if widest == 1 or count > max(1, min(3, widest // 2)):
            break
        # « Mon jeu », or « Mon jeu » and « CE1 » at the two ends of a row
        sparse = count == 1 or (count == 2 and widest > 3 and not row.cells[1])
        if (sparse and start == index) or rows[index + 1].number > row.number + 1:
            start = index + 1
    return start


def repeating_places(sheet: Sheet, top: int) -> frozenset[int]:
    """Columns that say one thing, such as « vu », under a header or not."""
    places = filled_places(sheet, top)

    def repeats(place: int) -> bool:
        first, *below = (row.cells[place].casefold() for row in sheet.rows[top:])
        if _beside_the_cards(first):
            return False
        filled = list(filter(None, below))
        return len(set(filled)) == 1 and (first in filled or len(filled) > (2 if first else 1))

    # Before a card and its clue, it is the name of their family.
    found = frozenset(filter(repeats, places if len(places) > SHORTEST else places[1:]))
    # Where every family has « le père, la mère… », those are its cards.
    return found if len(found) * 2 < len(places) else frozenset()


def reading_as(sheet: Sheet, shape: str) -> Reading:
    top = first_below_titles(sheet.rows)
    layout = Layout(shape, top=top, headed=False, left_out=repeating_places(sheet, top))
    lines = lines_of(sheet, layout).families
    names = [line[0].text for line in lines]
    numbered = count_up(names, _FAMILY_WORDS | {"n", "no", "numero"})
    if numbered and _has_names_after_numbers(lines):
        index, place = lines[0][0].at
        if shape == Shape.ROWS:
            layout = replace(layout, left_out=layout.left_out | {place})
        else:
            layout = replace(layout, top=index + 1)
        lines = [line[1:] for line in lines]
    layout, settled = _labelled(layout, [_texts(line) for line in lines])
    if not layout.headed:
        classic = len(lines[0]) == CLASSIC and not lines[-1][0].text.isdecimal()
        settled = count_up(names) and (classic or not names[-1].isdecimal())
    if shape == Shape.ROWS:
        layout = replace(layout, columns={Column.FAMILY.value: lines[0][0].at[1]})
    found = lines_of(sheet, layout)
    cards = ([text for text in _texts(line[1:]) if text] for line in found.families)
    sizes = [len(texts if layout.clued else set(texts)) for texts in cards]
    return Reading(layout, found, sizes, settled)


def _has_names_after_numbers(lines: Sequence[Line]) -> bool:
    """Whether « 1, 2… » or « Famille 1, Famille 2… » only count the families."""
    last = lines[-1]
    if len(last) == CLASSIC + 1 or (
        len(last) == SHORTEST and verbs.first_form([_texts(last)]) == 1
    ):
        return True
    worded = len(last) > SHORTEST and not is_figure(last[1].text)
    return worded and len(last) != CLASSIC and last[0].text.isdecimal()


def _labelled(layout: Layout, lines: Sequence[Sequence[str]]) -> tuple[Layout, bool]:
    """Sets « Carte 1, Carte 2… » aside, and says whether they settle the shape."""
    labels, *below = lines
    headed = replace(layout, headed=True)
    cards = [text for text in labels[1:] if text and not _beside_the_cards(text)]
    # Over real names, « Carte 1, Carte 2… » are labels whatever stands in the corner.
    real = bool(below) and not any(map(_is_label, below[0][1:]))
    corner = header_words(labels[0]) <= _FAMILY_WORDS | _LABEL_WORDS
    corner |= real and all(map(_is_label, cards))
    named = bool(cards) and all(meaning(text) == Column.CARD for text in cards)
    if corner and (named or count_up(cards, _LABEL_WORDS)):
        return headed, len(cards) > 1
    if below and verbs.are_headers(labels, below):
        return replace(headed, clued=True, name_is_card=verbs.starts_with_a_form(labels)), True
    # « Famille, Grand-père, Grand-mère… ». But among seven columns, « Family » over
    # « mother, father… » is a family like the others.
    square = layout.shape == Shape.COLUMNS and len(lines) == CLASSIC
    family = meaning(labels[0]) == Column.FAMILY and not square
    if below and len(labels) >= SHORTEST and (family or not labels[0]):
        filled = ([text for text in line[1:] if text] for line in below)
        return replace(headed, clued=any(len(set(each)) < len(each) for each in filled)), False
    if layout.shape == Shape.ROWS and (form := verbs.first_form(lines)) is not None:
        return replace(layout, clued=True, name_is_card=form == 0), False
    return layout, False


def fits(reading: Reading, top: Row) -> bool:
    """Whether its lines look like families, rather than like some other table."""
    (families, labels), sizes = reading.lines, reading.sizes
    if not any(sizes):
        return False
    known = [column for header in top.filled if (column := meaning(header))]
    known = [column for column in known if column != Column.LANGUAGE]
    if reading.layout.shape == Shape.COLUMNS:
        # « Couleurs » and « Family » are also good names for a family.
        headed = len(known) * 2 > len(top.filled) > 1 or Column.CLUE in known
        headed |= {Column.FAMILY, Column.CARD} <= set(known)
    else:
        headed = len(known) > 1 or (not labels and meaning(top.filled[0]) == Column.CARD)
    names = [line[0].text for line in families]
    repeating = [
        sum(bool(cell.text) for cell in line[1:]) > 2 * size
        for line, size in zip(families, sizes, strict=True)
    ]
    repeats = repeating[0] or sum(repeating) * 4 > len(families)  # a line of remarks may
    if headed or repeats or len(set(names)) * 2 <= len(names) or _scores(families):
        return False
    if len(families) == 1 or reading.is_classic:
        return True
    if DEFAULT_FAMILY_SIZE in sizes and max(sizes) <= CLASSIC and not reading.is_playable:
        return True  # a deck that is still being written
    # Many a table is of this size, so it must be regular: no gaps, and no card twice.
    irregular = [
        any(cell.text and not before.text for before, cell in pairwise(line))
        or sum(bool(cell.text) for cell in line[1:]) > size
        for line, size in zip(families, sizes, strict=True)
    ]
    grouping = any(repeating) or (irregular[0] and sizes[0] * 2 < max(sizes))
    regular = sum(irregular) * 4 <= len(families) and not grouping
    return reading.is_playable and regular and not _under_headers(reading)


def _scores(families: Sequence[Line]) -> bool:
    """Headers over figures, as in a game of trumps."""
    first, *others = ([cell.text for cell in line[1:] if cell.text] for line in families)
    figures = [is_figure(text) for line in others for text in line]
    return len(others) > 2 and not any(map(is_figure, first)) and sum(figures) > 0.7 * len(figures)


def _under_headers(reading: Reading) -> bool:
    """Whether the first row is no family, but headers: one of ours, or a word over figures."""
    if reading.layout.shape != Shape.ROWS or reading.lines.labels:
        return False
    first, *others = reading.lines.families
    if sum(is_usual_header(cell.text) for cell in first) > 1:
        return True
    return any(meaning(cell.text) in (Column.CARD, Column.CLUE) for cell in first) or any(
        cell.text and not is_figure(cell.text) and all(is_figure(o[n].text) for o in others)
        for n, cell in enumerate(first if len(others) > 2 else ())
    )


def is_figure(text: str) -> bool:
    return bool(re.fullmatch(r"-?\d[\d\s.,]*\D{0,5}", text))


def only_counts(sheet: Sheet, top: int, place: int) -> bool:
    """Whether that column numbers the rows, under a header or not."""
    first, *below = (row.cells[place].rstrip(".)") for row in sheet.rows[top:])
    numbers = [first, *below] if first == "1" else below
    return len(numbers) > 1 and all(text == str(n) for n, text in enumerate(numbers, 1))


def count_up(labels: Sequence[str], words: set[str] = _FAMILY_WORDS) -> bool:
    """Whether they count from 1. The first may be the corner, which has no number."""
    numbers = ["".join(re.findall(r"\d", label)) for label in labels]
    numbers = numbers[1:] if numbers[:1] == [""] else numbers
    return (
        len(numbers) > 1
        and numbers == [str(number) for number in range(1, len(numbers) + 1)]
        and all(header_words(re.sub(r"\d", "", label)) <= words for label in labels)
    )


def _texts(line: Line) -> list[str]:
    return [cell.text for cell in line]


def _is_label(text: str) -> bool:
    words = header_words(re.sub(r"\d", "", text))
    return bool(words) and words <= _LABEL_WORDS


def _beside_the_cards(label: str) -> bool:
    return says_companion(label) or meaning(label) in (Column.COLOUR, Column.EMBLEM, Column.THEMES)
