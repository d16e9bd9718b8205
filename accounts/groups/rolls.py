"""A class's roll: first names from a list as teachers really paste it, and their order."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple
from unicodedata import normalize

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import MAX_DISPLAY_NAME, tidy_name, username_key

MAX_NAMES = 100
MAX_LETTERS = 20_000

_FIRST_NAME = re.compile(
    r"pr[ée]noms?( usuel| de l.[ée]l[èe]ve| [ée]l[èe]ve)?|(first|given) ?names?", re.I
)
_SURNAME = re.compile(
    r"noms?( de famille| de l.[ée]l[èe]ve| [ée]l[èe]ve)?|(last|family) ?names?|surnames?", re.I
)
_TITLE = re.compile(
    r"(noms? (et )?)?pr[ée]noms?( (et )?noms?)?|noms?|[ée]l[èe]ves?|(first )?names?|pupils?", re.I
)
_BULLET = re.compile(r"^(\d+\s*[.)°:–-]*|[•·*–—-])\s*")


class _Child(NamedTuple):
    name: str
    surname: str = ""


def read_names(text: str) -> list[str]:
    """A surname is dropped, but for its initial where two first names are the same."""
    lines = [line for line in text.splitlines() if tidy_name(line)]
    children = _from_columns(lines) or [c for line in lines for c in _from_line(line, len(lines))]
    if children and _TITLE.fullmatch(children[0].name.rstrip(" :")):
        del children[0]
    namesakes = Counter(username_key(child.name) for child in children)
    names = [
        f"{name} {surname[0].upper()}." if surname and namesakes[username_key(name)] > 1 else name
        for name, surname in children
    ]
    _check(names)
    return names


def _cells(line: str, separators: str) -> list[str]:
    return [tidy_name(tidy_name(cell).strip('"“”«»')) for cell in re.split(f"[{separators}]", line)]


def _from_columns(lines: list[str]) -> list[_Child]:
    """A spreadsheet's rows, under a header that says where the first names are."""
    for number, line in enumerate(lines[:5]):
        separator = next((each for each in "\t;," if each in line), "\t")
        header = _cells(line, separator)
        first, last = (
            next((n for n, title in enumerate(header) if titled.fullmatch(title)), len(header))
            for titled in (_FIRST_NAME, _SURNAME)
        )
        if first < len(header):
            rows = (
                _cells(row, separator) + [""] * (len(header) + 1) for row in lines[number + 1 :]
            )
            return [_Child(row[first], row[last]) for row in rows if row[first]]
    return []


def _from_line(line: str, lines: int) -> list[_Child]:
    cells = [_BULLET.sub("", cell) for cell in _cells(line, "\t;,")]
    cells = [cell for cell in cells if any(map(str.isalpha, cell))]
    # « DUPONT, Léa » and a spreadsheet's row are one child; « Léa, Tom » is two.
    capitals = sum(map(_is_surname, cells))
    if cells and (capitals == 1 < len(cells) or ("\t" in line.strip() and lines > 1)):
        cells = [" ".join(cells[:2])]
    return [_child(cell) for cell in cells]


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
        message = _("« %(name)s » is too long: a name has %(most)d letters at most.")
        raise ValidationError(message % {"name": long[:60], "most": MAX_DISPLAY_NAME})


def in_order(people: Iterable[User]) -> list[User]:
    """Émile among the Es, which a database's own order does not promise."""
    return sorted(people, key=lambda p: (normalize("NFKD", p.display_name.casefold()), p.pk))
