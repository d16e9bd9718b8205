"""Class lists: reading first names as teachers paste them, and putting people in order."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import MAX_DISPLAY_NAME, folded, tidy_name, username_key

MAX_NAMES = 100
MAX_LETTERS = 20_000

_FIRST_NAME = re.compile(
    r"pr[ée]noms?( usuel| de l.[ée]l[èe]ve| [ée]l[èe]ve)?|(first|given) ?names?", re.I
)
_SURNAME = re.compile(
    r"noms?( de famille| de l.[ée]l[èe]ve| [ée]l[èe]ve)?|(last|family) ?names?|surnames?", re.I
)
_WHOLE_NAME = re.compile(
    r"noms?[ ,/-]*(et )?pr[ée]noms?|pr[ée]noms?[ ,/-]*(et )?noms?"
    r"|noms?|[ée]l[èe]ves?|names?|pupils?|students?",
    re.I,
)
_BULLET = re.compile(r"^(\d+\s*[.)°:–-]*|[•·*–—-])\s*")


class _Child(NamedTuple):
    name: str
    surname: str = ""


def read_names(text: str) -> list[str]:
    """A surname is dropped, but for its first letters where two first names are the same."""
    lines = [line for line in text.splitlines() if tidy_name(line)]
    if (children := _under_header(lines)) is None:
        loose = (child for line in lines for child in _from_line(line, len(lines)))
        children = _surnames_first(lines) or list(loose)
    _check([child.name for child in children])  # first, since telling apart compares every pair
    names = [_told_apart(child, children) for child in children]
    _check(names)
    return names


def _told_apart(child: _Child, children: list[_Child]) -> str:
    namesakes = [c for c in children if username_key(c.name) == username_key(child.name)]
    if not child.surname or len(namesakes) == 1:
        return child.name
    surname = child.surname.casefold()
    others = {other.surname.casefold() for other in namesakes} - {surname}
    starts = (surname[:length] for length in (1, 2, 3))
    own = (start for start in starts if not any(other.startswith(start) for other in others))
    return f"{child.name} {next(own, surname[:4]).strip().capitalize()}."


def _cells(line: str, separators: str) -> list[str]:
    return [tidy_name(tidy_name(cell).strip('"“”«»')) for cell in re.split(f"[{separators}]", line)]


def _under_header(lines: list[str]) -> list[_Child] | None:
    """A spreadsheet's rows, or a plain list, under a header that says where the names are."""
    for number, line in enumerate(lines[:5]):
        separator = next((each for each in "\t;," if each in line), "\t")
        header = [title.rstrip(" :") for title in _cells(line, separator)]
        first, last, whole = (
            next((n for n, title in enumerate(header) if titled.fullmatch(title)), len(header))
            for titled in (_FIRST_NAME, _SURNAME, _WHOLE_NAME)
        )
        below = lines[number + 1 :]
        if min(first, whole) == len(header):
            continue
        if len(header) == 1:
            return [child for row in below for child in _from_line(row, len(below))]
        quoted = csv.reader(below, delimiter=separator, skipinitialspace=True)
        rows = ([*map(tidy_name, row), *[""] * (len(header) + 1)] for row in quoted)
        if first < len(header):
            return [_Child(row[first], row[last]) for row in rows if row[first]]
        return [_child(row[whole]) for row in rows if row[whole]]
    return None


def _surnames_first(lines: list[str]) -> list[_Child]:
    """« Martin, Léa » on every line. Nobody lists first names strictly two by two."""
    rows = [_cells(line, ",;") for line in lines]
    if len(rows) < 3 or not all(len(row) == 2 and all(map(_is_name, row)) for row in rows):
        return []
    return [
        _child(f"{a} {b}") if _is_surname(b) > _is_surname(a) else _Child(b, a) for a, b in rows
    ]


def _from_line(line: str, lines: int) -> list[_Child]:
    cells = [_BULLET.sub("", cell) for cell in _cells(line, "\t;,")]
    cells = [cell for cell in cells if any(map(str.isalpha, cell))]
    if len(cells) < 2:
        return [_child(cell) for cell in cells]
    # « DUPONT, Léa » and a spreadsheet's row are one child; « Léa, Tom et Zoé. » is three.
    if _child(cells[0]).surname and (lines > 1 and not _child(cells[1]).surname):
        return [_child(cells[0])]
    if _is_surname(cells[0]) != _is_surname(cells[1]) or ("\t" in line.strip() and lines > 1):
        return [_child(" ".join([cells[0], *filter(_is_name, cells[1:2])]))]
    last = re.split(" (?:et|and) ", re.sub(r"(?<=\w\w)\.$", "", cells.pop()))
    return [_child(cell) for cell in (*cells, *last)]


def _is_name(cell: str) -> bool:
    """Rather than a sex or a class."""
    return sum(map(str.isalpha, cell)) > 1 and not any(map(str.isdigit, cell))


def _is_surname(word: str) -> bool:
    return word.isupper() and sum(map(str.isalpha, word)) > 1


def _child(words: str) -> _Child:
    first = [word for word in words.split() if not _is_surname(word)]
    last = [word for word in words.split() if _is_surname(word)]
    has_first_name = any(sum(map(str.isalpha, word)) > 1 for word in first)
    return _Child(" ".join(first), " ".join(last)) if has_first_name else _Child(words)


def _check(names: list[str]) -> None:
    if not names:
        raise ValidationError(_("There is no name in this list. Write one on each line."))
    if len(names) > MAX_NAMES:
        message = _("This list has %(count)d names. Paste %(most)d at most at a time.")
        raise ValidationError(message % {"count": len(names), "most": MAX_NAMES})
    if long := next((name for name in names if len(name) > MAX_DISPLAY_NAME), None):
        message = _("“%(name)s” is too long: a name has %(most)d letters at most.")
        raise ValidationError(message % {"name": long[:60], "most": MAX_DISPLAY_NAME})


def in_order(people: Iterable[User]) -> list[User]:
    """Émile among the Es, which a database's own order does not promise."""
    return sorted(people, key=lambda person: (folded(person.display_name), person.pk))


def namesakes_among(people: Sequence[User]) -> set[User]:
    names = Counter(username_key(person.display_name) for person in people)
    return {person for person in people if names[username_key(person.display_name)] > 1}


def mark_namesakes(people: Sequence[User], *, classmates: bool) -> None:
    """Gives a `mark` to those who share a name in this list: a number, oldest account first.

    Among classmates a pupil's is their username, which they know from their card.
    """
    seen = Counter[str]()
    for person in sorted(namesakes_among(people), key=lambda person: person.pk):
        seen[name := username_key(person.display_name)] += 1
        number = _("no. %(number)d") % {"number": seen[name]}
        person.mark = person.username if classmates and person.is_pupil else number
