"""Word lists as Anki and Quizlet export them, or as people type them, which are not quite CSV."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from django.utils.translation import get_language

from games.decks.files.formats.text import checked, lines_in, read_text, records, separator_of
from games.decks.files.headers import HEADERS, file_language, find_headers
from games.decks.files.layouts.verbs import first_form, form_labels, names_form
from games.decks.files.sheets import MAX_CELL_LENGTH, MAX_ROWS, RawRow, Row, Sheet, sheet_of
from games.decks.words import tidy
from games.rules.families import DEFAULT_FAMILY_SIZE

_SETTING = re.compile(
    r'"?#(separator|html|tags|columns|notetype|deck|if matches|(?:notetype|deck|tags|guid) column)'
    r":(.*)",
    re.IGNORECASE,
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_UNSHOWN = re.compile(r"\[sound:[^\]]*\]|\[\[type:[^\]]*\]\]|\[anki:[^\]]*\]")
_CODE = re.compile(r"<(style|script)\b.*?(?:</\1>|$)|<!--.*?(?:-->|$)", re.IGNORECASE | re.DOTALL)
_BREAK = re.compile(r"</?(?:br|div|p|li|tr|td|hr)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.IGNORECASE)
_SCRIPT = re.compile(r"<(su[pb])\b[^<>]*>([^<>]+)</\1>", re.IGNORECASE)
_SCRIPTS = {
    "sup": ("^", dict(zip("0123456789+-−()nerdsth", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ⁿᵉʳᵈˢᵗʰ", strict=True))),
    "sub": ("_", dict(zip("0123456789+-−()n", "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎ₙ", strict=True))),
}
_PICTURE = re.compile(r"""<img\b[^<>]*?\bsrc=(?:"([^"]+)"|'([^']+)'|([^\s>]+))""", re.IGNORECASE)
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*?)(?:::[^{}]*)?\}\}")

# Between a term and its definition, the likelier first. Definitions may hold any of the later ones.
_MARKS = [
    re.compile(mark) for mark in (r"\s(?:=|→|->)\s", r"\s[-–—]\s", r"\s?:\s", r"(?<=\S)-(?=\S)")
]
_BETWEEN_FORMS = [
    re.compile(mark) for mark in (r"\s+[-–—/=→]\s+|\s*[:,]\s+", "[-/]", r"(?<!\bto)\s+")
]
_TIGHT_COMMA = re.compile(r",(?!\s)")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_SUM_AND_RESULT = re.compile(r"\d+ [-–—:] \d+,\d+")
_YEARS = re.compile(r"[\d\s–—-]+")
_SAMPLE = 200  # lines


def read_deck_text(text: str) -> Sheet:
    text = checked(text)
    # Anki quotes a note that starts with #, so that it is no comment.
    settings = list(
        takewhile(lambda line: line[:1] == "#" or _SETTING.match(line), _first_lines(text))
    )
    if any(map(_SETTING.match, settings)):
        return _from_anki(text, settings)
    sample = [line for line in _first_lines(text) if line]
    if verbs := _from_verbs(text, sample):
        return verbs
    if len(sample) == 1 and (mark := _mark_between_semicolons(sample[0])):
        lines: Iterator[str] = iter(sample[0].split(";", MAX_ROWS + 1))
    elif mark := _mark_in_lines(sample):
        lines = lines_in(text)
    else:
        return read_text(text)
    return _split(lines, mark, 1)


def _split(lines: Iterator[str], mark: re.Pattern[str], most: int) -> Sheet:
    rows = (enumerate(mark.split(line.strip(" \n"), most)) for line in lines)
    return sheet_of("", enumerate(rows, 1))


def _first_lines(text: str) -> list[str]:
    return [line.rstrip("\n") for line in islice(lines_in(text), _SAMPLE)]


def _from_verbs(text: str, lines: Sequence[str]) -> Sheet | None:
    """« go - went - gone », or « aller : go, went, gone », perhaps under a title or headers."""
    if len(lines) < 2 or any(re.search(r'[\t;"|]|,\S|.{200}', line[:200]) for line in lines):
        return None
    for mark in _BETWEEN_FORMS:
        rows = [mark.split(line.strip()) for line in lines[len(lines) > 2 :]]
        if len({len(row) for row in rows}) > 1 or (form := first_form(rows)) is None:
            continue
        top, *below = _split(lines_in(text), mark, len(rows[0]) - 1).rows
        if sum(map(names_form, top.cells)) > 1:
            return Sheet("", [top, *below])
        headers = Row(top.number, form_labels(len(top.cells), form))
        return Sheet("", [top, headers, *below] if len(top.filled) == 1 else [headers, top, *below])
    return None


def _mark_between_semicolons(line: str) -> re.Pattern[str] | None:
    """Quizlet may put every card on one line."""
    cards = [card for card in line.split(";", _SAMPLE)[:_SAMPLE] if card.strip()]
    for mark in (re.compile("\t"), *_MARKS[:2], _TIGHT_COMMA, re.compile(","), *_MARKS[2:]):
        splits = [bool(mark.search(card)) for card in cards]
        if len(cards) > 2 and splits[0] and sum(splits) * 5 >= len(cards) * 4:
            return mark
    return None


def _mark_in_lines(lines: Sequence[str]) -> re.Pattern[str] | None:
    """None for what reads as CSV."""
    lines = [line[:MAX_CELL_LENGTH] for line in lines]
    if len(lines) < 3 or any(line.startswith(('"', "sep=", "|", "- ")) for line in lines):
        return None
    if any("\t" in line.strip() or ',"' in line for line in lines):
        return None
    separator = separator_of(lines)
    if separator in ";|" or find_headers(records(lines, separator)):
        return None
    if _has_decimals(lines):
        lines = [_DECIMAL_COMMA.sub(".", line) for line in lines]
    commas = [len(_TIGHT_COMMA.findall(line)) for line in lines]
    # A few may have none: a definition's second line.
    paired = commas[0] == max(commas) == 1 and sum(commas) * 5 >= len(lines) * 4
    if paired and {line.count(", ") for line in lines} != {1}:
        return _TIGHT_COMMA  # Quizlet puts no quotes round a definition that has commas
    if sum(map(bool, commas)) * 2 >= len(lines):
        return None
    for mark in _MARKS:
        splits = [
            len(halves := mark.split(line, 1)) == 2 and "," not in halves[0] for line in lines
        ]
        # The others may be headings. But many a word has a hyphen.
        enough = all(splits) if mark is _MARKS[-1] else sum(splits) * 3 >= len(lines) * 2
        if splits == [False, *[True] * DEFAULT_FAMILY_SIZE]:  # a family, whose names have a dash
            return None
        if enough and sum(splits) > 2 and not _YEARS.fullmatch(lines[-1]):
            return mark
    return None


def _has_decimals(lines: Sequence[str]) -> bool:
    """« 1/2 = 0,5 », but not « 12 : 3,4 », where Quizlet's comma comes before the result."""
    marked = any(all(map(mark.search, lines)) for mark in _MARKS[:3])
    return marked and not all(map(_SUM_AND_RESULT.fullmatch, lines))


def _from_anki(text: str, header: Sequence[str]) -> Sheet:
    """Rewritten under our headers: a note's deck is its family, its front the card."""
    settings = {m[1].lower(): m[2].rstrip('"') for m in map(_SETTING.match, header) if m}
    # A spreadsheet pads each line with separators.
    said = {name: value.strip("\t;, ") for name, value in settings.items()}
    separator = _SEPARATORS.get(said.get("separator", "").lower()) or settings.get("separator", "")
    start = _first_lines(text)[len(header) :]
    if len(separator) != 1 or separator == '"' or separator not in "".join(start):
        separator = separator_of(start)  # a spreadsheet may have saved it with another
    special = {
        int(number) - 1: name
        for name in ("guid", "notetype", "deck", "tags")
        if re.fullmatch("[1-9][0-9]{0,2}", number := said.get(f"{name} column", ""))
    }
    is_html = said.get("html", "").lower() != "false"
    deck_place = next((place for place, name in special.items() if name == "deck"), -1)

    def note(cells: list[str]) -> list[str]:
        """Its deck, front, back and picture, and then its other cells, each in its place."""
        front, back, *_others = fields = [n for n in range(len(cells) + 7) if n not in special]
        raw = dict(enumerate(cell[: 10 * MAX_CELL_LENGTH] for cell in cells))
        picture = _PICTURE.search(raw.get(front, "") + raw.get(back, "")) if is_html else None
        raw |= {n: _shown(raw[n], is_html) for n in fields if n in raw}
        card, clue = raw.pop(front, ""), raw.get(back, "")
        if hidden := _CLOZE.findall(card):
            card, clue = ", ".join(hidden), _CLOZE.sub("…", card)
        else:
            raw.pop(back, None)
        if not card.strip():  # its front is only a picture or a sound
            card, clue = clue, ""
        deck = raw.pop(deck_place, "") or said.get("deck", "")
        source = html.unescape("".join(picture.groups(""))) if picture else ""
        texts = [deck, card, clue, source, *(raw.get(n, "") for n in range(len(cells)))]
        return [tidy(each)[:MAX_CELL_LENGTH] for each in texts]

    below = records(islice(lines_in(text), len(header), None), separator)
    filled: set[int] = set()

    def notes() -> Iterator[RawRow]:
        for number, cells in enumerate(below, len(header) + 1):
            if any(cells):
                found = [(n, cell) for n, cell in enumerate(note(cells)) if cell]
                filled.update(n for n, _cell in found)
                yield number, found

    rows = sheet_of("", notes()).rows
    if 1 not in filled:  # no note names a card
        return Sheet("", [])
    if 0 in filled:
        names = _short_names({row.cells[0] for row in rows})
        rows = [Row(number, [names[cells[0]], *cells[1:]]) for number, cells in rows]
    family, card, clue, _text, _type, image, *_rest = HEADERS[file_language(get_language())]
    given = dict(enumerate(settings.get("columns", "").split(separator)))
    labels = [
        [family, card, clue, image][n] if n < 4 else special.get(n - 4) or given.get(n - 4, "")
        for n in sorted(filled)
    ]
    return Sheet("", [Row(len(header), [tidy(label[:100]) for label in labels]), *rows])


def _shown(field: str, is_html: bool) -> str:
    field = _UNSHOWN.sub("", field)
    if is_html:
        field = _SCRIPT.sub(_script, _CODE.sub("", field))
        field = html.unescape(_TAG.sub("", _BREAK.sub(" ", field)))
    return field.replace("\xa0", " ")


def _script(found: re.Match[str]) -> str:
    """Without its tags, 10<sup>3</sup> would be 103."""
    (sign, letters), text = _SCRIPTS[found[1].lower()], found[2]
    if set(text) <= letters.keys():
        return "".join(letters[letter] for letter in text)
    return text if text.isalpha() and len(text) > 1 else f"{sign}({text})"  # XIVème


def _short_names(decks: set[str]) -> dict[str, str]:
    """« Anglais::Animals » is « Animals », unless another deck ends so too."""
    lasts = {deck: deck.rpartition("::")[2].strip() for deck in decks}
    counts = Counter(lasts.values())
    return {
        deck: last if counts[last] == 1 else " · ".join(deck.split("::")[-2:])
        for deck, last in lasts.items()
    }
