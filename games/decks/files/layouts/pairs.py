"""Word lists and quizzes: cards with their clues, and no families until someone cuts them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise

from django.utils.translation import gettext as _

from games.decks.files.headers import HEADER_WITHIN, Column, candidates, is_usual_header, meaning
from games.decks.files.layouts import wide
from games.decks.files.layouts.shapes import Layout, Shape
from games.decks.files.sheets import Sheet
from games.decks.words import plain
from games.rules.families import COLLECTION_FAMILY_SIZES, FAMILY_COUNTS, FAMILY_SIZES

_TIMES_TABLE = 10  # cards
_SUM = re.compile(r"\d[\d\s.,]*[-+−×x*÷:]\s*\d.*")
_QUESTION = re.compile(r"(?:\w+ )?questions?\b(?! type)|enonce")
_CHOICE = re.compile(
    r"(?:(?:incorrect|wrong|mauvaise) )?(?:answer|reponse|option|choice|choix|proposition)s?\b"
    r"|[a-f]$"
)
_RIGHT = re.compile(r"(?:correct|right|bonne|solution)e?s?\b|reponses? (?:correcte|juste|exacte)")
_TOPIC = re.compile(r"(?:famille|family|theme|categorie|category|topic|chapitre)s?")


def as_pairs(sheet: Sheet, top: int) -> Layout | None:
    """Two columns, perhaps numbered, whose first is not the family's."""
    rows, repeating = sheet.rows[top:], wide.repeating_places(sheet, top)
    places = [place for place in wide.filled_places(sheet, top) if place not in repeating]
    headed = False
    if len(places) == 3 and wide.only_counts(sheet, top, places[0]):
        headed = not rows[0].cells[places.pop(0)][:1].isdigit()
    if len(places) != 2:
        return None
    headers = [rows[0].cells[place] for place in places]
    announced = all(map(wide.ANNOUNCED.match, headers)) or wide.count_up(headers)
    if announced or Column.FAMILY in map(meaning, headers) or not headers[0]:
        return None
    found, sides = candidates(headers), sum(map(is_usual_header, headers))
    headed |= Column.CLUE in found or sides + len(found) == 2
    card, clue = places
    body = rows[headed:]
    if len(body) < FAMILY_SIZES[0] or len({row.cells[card] for row in body}) * 3 <= len(body) * 2:
        return None
    asks = first_column_asks([row.cells[card] for row in body])
    second_is_card = found.get(Column.CARD) == [1] or found.get(Column.CLUE) == [0]
    if second_is_card if headed and found else asks:
        card, clue = clue, card
    columns = {Column.CARD.value: card, Column.CLUE.value: clue}
    return to_be_cut(sheet, Layout(Shape.LONG, columns, top, headed))


def to_be_cut(sheet: Sheet, layout: Layout) -> Layout:
    """Into the largest families that make a game, with no card over if that can be."""
    body = sheet.rows[layout.top + layout.headed :]
    sizes = [size for size in FAMILY_SIZES if len(body) // size >= FAMILY_COUNTS[0]]
    alone = max(FAMILY_SIZES[0], min(len(body), COLLECTION_FAMILY_SIZES[-1]))
    cut = max(sizes, key=lambda size: (len(body) % size == 0, size), default=alone)
    clues = (row.cells[layout.columns[Column.CLUE]] for row in body)
    if body and len(body) % _TIMES_TABLE == 0 and all(map(_SUM.fullmatch, clues)):
        cut = _TIMES_TABLE
    doubt = _("This is a list of word pairs, with no families.")
    return replace(layout, doubt=doubt, cut=cut, pairs=True)


def first_column_asks(cells: Sequence[str]) -> bool:
    """« 7 × 4 » and « Who? » are clues, and their answers the cards."""
    return sum(bool(_SUM.fullmatch(cell)) or cell.endswith("?") for cell in cells) * 2 > len(cells)


def as_quiz(sheet: Sheet, top: int) -> Layout | None:
    """A question's right answer can be a card, with the question as its clue."""
    doubt = _("This looks like a quiz, with questions and answers rather than families.")
    for index, row in enumerate(islice(sheet.rows, HEADER_WITHIN)):
        headers = [plain(cell[:40]) for cell in row.cells]
        if not (questions := _matching(_QUESTION, headers)):
            continue
        right = _matching(_RIGHT, headers)
        choices = [place for place in _matching(_CHOICE, headers) if place not in right]
        if len(choices) > 2 and headers[choices[-1]] in ("answer", "reponse"):
            right.append(choices.pop())
        if answers := right or choices if len(row.filled) > 2 else []:
            columns = {Column.CARD.value: answers[0], Column.CLUE.value: questions[0]}
            if topics := [n for n, header in enumerate(headers) if _TOPIC.fullmatch(header)]:
                columns[Column.FAMILY] = topics[0]
            named = tuple(choices) if right and "incorrect" not in " ".join(headers) else ()
            return Layout(Shape.LONG, columns, index, doubt=doubt, choices=named, pairs=True)
    rows, places = sheet.rows[top:], wide.filled_places(sheet, top)
    for place, answer in pairwise(places[:3]) if len(places) > 2 else ():
        asks = [row.cells[place].endswith("?") for row in rows]
        if sum(asks) > max(1, len(rows) * 0.7) and (place == places[0] or asks[0]):
            columns = {Column.CARD.value: answer, Column.CLUE.value: place}
            return Layout(Shape.LONG, columns, top, not asks[0], doubt, pairs=True)
    return None


def right_answer(cells: Sequence[str], place: int, choices: Sequence[int]) -> int:
    """The place of the answer that the cell at `place` names by its number or its letter."""
    named = re.fullmatch(r"([1-9a-f])(?:[,;] ?[1-9a-f])*", cells[place].lower())
    if not named or place in choices:
        return place
    rank = int(named[1]) - 1 if named[1].isdigit() else "abcdef".index(named[1])
    return choices[rank] if rank < len(choices) else place


def _matching(pattern: re.Pattern[str], headers: Sequence[str]) -> list[int]:
    return [place for place, header in enumerate(headers) if pattern.match(header)]
