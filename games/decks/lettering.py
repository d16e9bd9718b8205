"""A card's words as they are set, on screen and on paper: fractions, and the room they take.

No script measures a card. Its words get three classes, from which `cards.css` works out their size
in a card of any shape.
"""

import math
import re
import unicodedata
from bisect import bisect_left
from typing import NamedTuple

# Not a date (14/07/1789, 14/07), nor two years (1914/18), nor part of a decimal or of a word.
_FRACTION = re.compile(
    r"(?<![\w/])(?<!\d[.,])(?:(\d{1,3})(?:[ \xa0]|(?=[¼-¾⅐-⅞])))?"
    r"((?:0|[1-9]\d{0,2}|1000)[/⁄][1-9]\d{0,2}(?:[ \xa0]?000){0,2}(?![\w/]|[.,]\d)|[¼-¾⅐-⅞])"
)
# These never start a line, and an opening quote never ends one.
_SPACE_THAT_HOLDS = re.compile(r" (?=[!?:;»%)\]/,.}])|(?<=[«(\[{]) ")
_BREAK = re.compile(r" |(?<=[^\W\d]{2}-)(?=[^\W\d]{2})")  # Louis-Philippe

# In tenths of an em. `cards.css` has a `.w`, an `.h` and an `.s` class for each.
STEPS = (14, 17, 20, 23, 26, 29, 32, 36, 40, 44, 48, 53, 58, 64, 70, 77, 85, 95, 110, 130, 160)
# As in `cards.css`: how much wider than a square a box may be, and so how much lower.
SHAPES = (0.64, 0.8, 1, 1.25, 1.6, 2)
NARROWEST = 4  # ems: a word may be broken only to fit a line at least this wide
LINE = 1.1
FRACTION_LINE = 1.9
FRACTION_SIZE = 0.8
SPACE = 0.29
# In ems, for the wider of our two fonts.
_WIDTHS = {
    letter: width
    for width, letters in {
        0.25: "'’",
        SPACE: " \xa0",
        0.33: "ijl.,:;!|",
        0.43: 'ftI()[]-"°',
        0.52: "1crs/",
        0.58: "7aegvxyzJ?=×",
        0.65: "2345689bdhknopquFLS+−÷«»",
        0.73: "0BCEPTYZ",
        0.82: "ADGKNOQRUVX",
        0.97: "mwHMœæ%@",
        1.12: "WŒÆ",
    }.items()
    for letter in letters
}


class Fraction(NamedTuple):
    whole: str  # the 1 of 1½
    above: str
    below: str


class _Word(NamedTuple):
    width: float
    height: float


class Room(NamedTuple):
    """Each is one of `STEPS`."""

    width: int  # of the widest word
    height: int  # of the lines, at that width
    side: int  # of a square whose area holds the lines, in any of `SHAPES`


def pieces(text: str) -> list[str | Fraction]:
    """« 1 1/2 kg » is a fraction and ` kg`."""
    found: list[str | Fraction] = []
    start = 0
    for match in _FRACTION.finditer(text):
        whole, fraction = match.groups("")
        above, below = re.split("[/⁄]", unicodedata.normalize("NFKD", fraction))
        found += [text[start : match.start()], Fraction(whole, above, below.replace(" ", "\xa0"))]
        start = match.end()
    return [piece for piece in (*found, text[start:]) if piece]


def with_fraction_slashes(text: str) -> str:
    """For the printed layout, which stacks what is around a fraction slash, and nothing else."""
    return "".join(
        f"{piece.whole}\xa0{piece.above}⁄{piece.below}".lstrip()
        if isinstance(piece, Fraction)
        else piece.replace("⁄", "/")
        for piece in pieces(text)
    )


def room(text: str) -> Room:
    words = _words(text)
    widest = max(word.width for word in words)

    def holds(side: float) -> bool:
        least = min(widest, NARROWEST)
        return all(_height(words, max(side * shape, least)) <= side / shape for shape in SHAPES)

    area = sum(word.width * word.height for word in words)
    sides = STEPS[STEPS.index(_step(math.sqrt(area))) :]
    side = next((side for side in sides if holds(side / 10)), STEPS[-1])
    return Room(_step(widest), _step(_height(words, widest)), side)


def _step(ems: float) -> int:
    return STEPS[min(bisect_left(STEPS, ems * 10), len(STEPS) - 1)]


def _words(text: str) -> list[_Word]:
    words = [_Word(0, LINE)]
    for piece in pieces(text):
        if isinstance(piece, Fraction):
            width = FRACTION_SIZE * max(_width(piece.above), _width(piece.below)) + 0.3
            width += _width(f"{piece.whole} ") if piece.whole else 0
            words[-1] = _Word(words[-1].width + width, FRACTION_LINE)
        else:
            first, *others = _BREAK.split(_SPACE_THAT_HOLDS.sub("\xa0", piece))
            words[-1] = _Word(words[-1].width + _width(first), words[-1].height)
            words += [_Word(_width(word), LINE) for word in others]
    return words


def _width(word: str) -> float:
    letters = unicodedata.normalize("NFD", word)
    return sum(_WIDTHS.get(letter) or _unusual_width(letter) for letter in letters)


def _unusual_width(letter: str) -> float:
    """Generous, since the device's own fonts may have to draw it."""
    if unicodedata.combining(letter):
        return 0
    if unicodedata.decomposition(letter).startswith(("<super>", "<sub>")):
        return 0.45
    if unicodedata.east_asian_width(letter) in "WF" or unicodedata.category(letter) == "So":
        return 1.5
    return 0.85 if letter.islower() else 1.1


def _height(words: list[_Word], line_width: float) -> float:
    """Of the lines, filled as a browser does."""
    lines: list[float] = []
    free = -1.0
    for width, height in words:
        if SPACE + width <= free:
            free -= SPACE + width
            lines[-1] = max(lines[-1], height)
        else:
            # A word that is broken leaves the ends of its lines empty.
            count = 1 if width <= line_width else math.ceil(width / (line_width - 1))
            lines += [height] * count
            free = line_width - width
    return sum(lines)
