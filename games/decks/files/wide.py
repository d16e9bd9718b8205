"""The wide shapes. Both come down to lines of cells, each a family's name and then its cards."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from games.decks.files.headers import Column, header_words, meaning, says_companion
from games.decks.files.sheets import Row
from games.rules.families import DEFAULT_FAMILY_SIZE

WHOLE = 1 + DEFAULT_FAMILY_SIZE
_LABEL_WORDS = {"carte", "card", "membre", "member", "mot", "word", "n", "no", "numero"}
_FAMILY_WORDS = {"famille", "family", "nom", "name", "category", "categorie", "groupe", "group"}


class Cell(NamedTuple):
    row: int
    text: str


Line = Sequence[Cell]


class Lines(NamedTuple):
    families: list[Line]
    labels: Sequence[str] = ()  # what each place in a line holds, if the sheet says
    settled: bool = False  # whether its labels rule out the other wide shape

    @property
    def sizes(self) -> list[int]:
        """How many different cards each family has."""
        return [len({cell.text for cell in line[1:]} - {""}) for line in self.families]

    @property
    def whole_share(self) -> float:
        return self.sizes.count(DEFAULT_FAMILY_SIZE) / (len(self.families) or 1)


def below_titles(rows: Sequence[Row]) -> Sequence[Row]:
    """Titles are the first rows that are nearly empty, or that an empty row sets apart."""
    widest = max(len(row.filled) for row in rows)
    start = 0
    for index, row in enumerate(rows[:-1]):
        count = len(set(row.filled))
        if widest == 1 or count > max(1, min(3, widest // 2)):
            break
        # « Mon jeu », or « Mon jeu » and « CE1 » at the two ends of a row
        sparse = count == 1 or (count == 2 and widest > 3 and not row.cells[1])
        if (sparse and start == index) or rows[index + 1].number > row.number + 1:
            start = index + 1
    return rows[start:]


def by_rows(rows: Sequence[Row]) -> Lines:
    return _labelled(_cells(rows))


def by_columns(rows: Sequence[Row]) -> Lines:
    # Families may also stand in several bands, with an empty row between two.
    bands = [rows[start : start + WHOLE] for start in range(0, len(rows), WHOLE)]
    spans = {(len(band), band[-1].number - band[0].number) for band in bands}
    gaps = all(a[-1].number + 1 < b[0].number for a, b in pairwise(bands))
    if spans != {(WHOLE, WHOLE - 1)} or not gaps:
        bands = [rows]
    columns: list[Line] = [line for band in bands for line in zip(*_cells(band), strict=True)]
    lines = _labelled(columns)
    # Among seven columns, « Family » over « mother, father… » is a family like the others.
    unlabelled = lines.labels and lines.labels[0] and not lines.settled and len(columns) == WHOLE
    return Lines(columns) if unlabelled else lines


def _cells(rows: Sequence[Row]) -> list[Line]:
    used = [index for index in range(len(rows[0].cells)) if any(r.cells[index] for r in rows)]
    return [[Cell(row.number, row.cells[index]) for index in used] for row in rows]


def _labelled(lines: list[Line]) -> Lines:
    """Sets aside « Famille 1, Famille 2… » before the names, and « Carte 1, Carte 2… » beside."""
    numbered = _count_up([line[0].text for line in lines], _FAMILY_WORDS)
    if numbered and len(lines[0]) > WHOLE:
        lines = [line[1:] for line in lines]
    labels = [cell.text for cell in lines[0]]
    cards = [text for text in labels[1:] if text and not _beside_the_cards(text)]
    # Over real names, « Carte 1, Carte 2… » are labels whatever stands in the corner.
    real = len(lines) > 1 and not any(_is_label(cell.text) for cell in lines[1][1:])
    corner = header_words(labels[0]) <= _FAMILY_WORDS | _LABEL_WORDS
    corner |= real and all(map(_is_label, cards))
    named = bool(cards) and all(meaning(text) == Column.CARD for text in cards)
    if corner and (named or _count_up(cards, _LABEL_WORDS)):
        return Lines(lines[1:], labels, settled=len(cards) > 1)
    # « Famille, Grand-père, Grand-mère… », or an empty corner
    if len(labels) >= WHOLE and (not labels[0] or meaning(labels[0]) == Column.FAMILY):
        return Lines(lines[1:], labels)
    return Lines(lines, settled=numbered and not lines[-1][0].text.isdecimal())


def _is_label(text: str) -> bool:
    words = header_words(re.sub(r"\d", "", text))
    return bool(words) and words <= _LABEL_WORDS


def _beside_the_cards(label: str) -> bool:
    return says_companion(label) or meaning(label) in (Column.COLOUR, Column.EMBLEM, Column.THEMES)


def _count_up(labels: Sequence[str], words: set[str]) -> bool:
    """Whether they count from 1. The first may be the corner, which has no number."""
    numbers = ["".join(re.findall(r"\d", label)) for label in labels]
    numbers = numbers[1:] if numbers[:1] == [""] else numbers
    return (
        len(numbers) > 1
        and numbers == [str(number) for number in range(1, len(numbers) + 1)]
        and all(header_words(re.sub(r"\d", "", label)) <= words for label in labels)
    )
