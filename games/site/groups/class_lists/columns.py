"""What each column of a class list holds, as far as its header or its cells make that plain."""

import re
from collections.abc import Sequence
from enum import StrEnum

from games.decks.files.sheets import Row
from games.decks.words import plain
from games.site.groups.class_lists.names import Name, is_title, read_name, without_civility

HEADER_WITHIN = 20  # rows, below a list's titles
SAMPLE = 100  # rows, which are enough to tell what a column holds


class Role(StrEnum):
    NONE = "none"
    FIRST = "first"
    SURNAME = "surname"
    WHOLE = "whole"  # in an order that capitals show, if there is a surname at all
    FIRST_THEN_SURNAME = "first-surname"
    SURNAME_THEN_FIRST = "surname-first"
    CLASS = "class"


NAMING = (Role.FIRST, Role.WHOLE, Role.FIRST_THEN_SURNAME, Role.SURNAME_THEN_FIRST)
_SURNAMES = (Role.SURNAME, Role.WHOLE)  # beside a column of first names

_PUPIL = r"eleves?|enfants?|etudiants?|apprenants?|pupils?|students?|child|children|learners?"
_FIRST = r"prenoms?|(?:first|given|fore|preferred|christian) ?names?|first|vorname|nombre"
_LAST = r"(?:last|family|sur) ?names?|last|patronyme|nachname|apellidos?"
_QUALIFIER = re.compile(
    rf"\b(?:{_PUPIL}|de|des|du|d|l|s|e|et|and|1|1er|premier|legal|usuel|usage)\b"
)
# A header, once it has lost its qualifiers. Any other word makes it another's: a parent's name.
_HEADERS = {
    Role.FIRST: re.compile(_FIRST),
    Role.SURNAME: re.compile(rf"{_LAST}|noms? (?:famille|naissance|patronymique)"),
    Role.WHOLE: re.compile(
        rf"(?:noms?|{_LAST}) ?(?:{_FIRST})|(?:{_FIRST}) ?(?:noms?|{_LAST})"
        r"|noms?(?: complets?)?|(?:full ?|display ?)?names?|identite"
    ),
    Role.CLASS: re.compile(r"(?:libelle |nom |code )?(?:classe|division|structure)|class|form"),
}


def role_of(header: str) -> Role:
    words = plain(re.sub(r"(?<=[a-z])(?=[A-Z\d])|\(.*?\)", " ", header))
    if re.fullmatch(_PUPIL, words):
        return Role.WHOLE
    words = " ".join(_QUALIFIER.sub("", words).split())
    return next((role for role, titled in _HEADERS.items() if titled.fullmatch(words)), Role.NONE)


def find_header(rows: Sequence[Row]) -> Row | None:
    def evidence(row: Row) -> tuple[int, int]:
        roles = set(map(role_of, row.filled)) - {Role.NONE}
        return (len(roles), len(row.filled)) if roles - {Role.CLASS} else (0, 0)

    best = max(rows[:HEADER_WITHIN], key=evidence)
    return best if any(evidence(best)) else None


def names_in(rows: Sequence[Row], column: int) -> list[Name]:
    """Those of its first rows."""
    cells = (row.cells[column] for row in rows[:SAMPLE])
    found = (read_name(without_civility(cell)) for cell in cells if cell and not is_title(cell))
    return [name for name in found if name]


def name_columns(rows: Sequence[Row]) -> list[int]:
    """Those that could hold children's names, unlike dates or a few values that recur."""
    found, rows = [], rows[:SAMPLE]
    for column in range(len(rows[0].cells) if rows else 0):
        cells = [cell for row in rows if (cell := row.cells[column]) and not is_title(cell)]
        names = names_in(rows, column)
        recurs = len(rows[0].cells) > 1 and len(set(names)) * 3 <= len(names)
        if len(names) * 2 >= len(cells) > 0 and not recurs:
            found.append(column)
    return found


def guess_roles(header: Row | None, rows: Sequence[Row]) -> dict[int, Role]:
    """With no column of first names if that is for a person to say."""
    candidates = name_columns(rows)
    if header and (len(header.filled) > 1 or len(candidates) < 2):
        roles = _by_header(header, rows, candidates)
        if len(header.filled) > 1 or all(header.cells[at] for at in candidates):
            return roles
    return _by_cells(rows, candidates)


def _by_header(header: Row, rows: Sequence[Row], candidates: list[int]) -> dict[int, Role]:
    def merit(column: int) -> tuple[int, bool, bool]:
        title = plain(header.cells[column])
        filled = sum(bool(row.cells[column]) for row in rows)
        return filled, bool(re.search("usuel|usage|preferred|libelle", title)), "code" not in title

    titled = [
        role_of(cell) if any(row.cells[at] for row in rows) else Role.NONE
        for at, cell in enumerate(header.cells)
    ]
    firsts = [header.cells[at] for at, role in enumerate(titled) if role == Role.FIRST]
    if len(set(firsts)) < len(firsts):  # a second half of the class, or else parents
        return {at: Role.SURNAME for at, role in enumerate(titled) if role in _SURNAMES}
    best = {
        role: max((at for at, each in enumerate(titled) if each == role), key=merit)
        for role in set(titled) - {Role.NONE}
    }
    if Role.FIRST in best and Role.WHOLE in best:  # « Nom », beside « Prénom »
        best.setdefault(Role.SURNAME, best.pop(Role.WHOLE))
    if Role.FIRST in best and Role.SURNAME in best:
        first, surname = (_in_capitals(names_in(rows, best[r])) for r in (Role.FIRST, Role.SURNAME))
        if first and not surname:  # each under the other's header, it seems
            del best[Role.FIRST], best[Role.SURNAME]
    elif Role.FIRST in best:
        if _most([name.undecided for name in names_in(rows, best[Role.FIRST])]):
            best[Role.WHOLE] = best.pop(Role.FIRST)
    elif Role.WHOLE in best:
        names = names_in(rows, best[Role.WHOLE])
        one_word = sum(not (name.surname or name.undecided) for name in names) * 2 > len(names)
        others = set(candidates) - set(best.values())
        if one_word and (others or _in_capitals(names)):  # surnames alone, perhaps
            del best[Role.WHOLE]
    return {column: role for role, column in best.items()}


def _by_cells(rows: Sequence[Row], candidates: list[int]) -> dict[int, Role]:
    names = {column: names_in(rows, column) for column in candidates}
    whole = [at for at in candidates if _most([bool(name.surname) for name in names[at]])]
    capitals = [at for at in candidates if _in_capitals(names[at])]
    side_by_side = sum(sum(bool(row.cells[at]) for at in candidates) > 1 for row in rows)
    # « Léa, Tom, Zoé », but not « Roux, Léa », nor a row with a date in it.
    in_a_line = side_by_side == 1 and len(rows) < 3 and len(candidates) == len(rows[0].cells)
    if len(candidates) == 1 or (in_a_line and sum(map(len, names.values())) > 2):
        return dict.fromkeys(candidates, Role.WHOLE)
    if len(whole) == 1:
        return {whole[0]: Role.WHOLE}
    if len(candidates) == 2 and len(capitals) == 1 and not whole:
        return {at: Role.SURNAME if at in capitals else Role.FIRST for at in candidates}
    return {}


def _in_capitals(names: Sequence[Name]) -> bool:
    return _most([name.first.isupper() for name in names])


def _most(facts: Sequence[bool]) -> bool:
    return sum(facts) * 2 > len(facts)
