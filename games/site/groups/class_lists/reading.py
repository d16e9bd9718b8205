"""From a sheet, and what a person has said of it, to children, or else to a question."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.decks.files.formats.error_cells import is_error
from games.decks.files.sheets import Row, Sheet
from games.decks.words import quoted_list
from games.site.groups.class_lists import columns, names
from games.site.groups.class_lists.columns import NAMING, Role
from games.site.groups.class_lists.names import Name
from games.site.groups.class_lists.opening import MAX_ROWS

Roles = Mapping[int, Role]


class Entry(NamedTuple):
    """A cell that should hold a child's name."""

    row: Row
    column: int
    text: str
    name: Name | None = None
    problem: str = ""  # why it has none


class Answer(NamedTuple):
    label: str
    example: str
    roles: Roles


class Question(NamedTuple):
    text: str
    answers: list[Answer]


@dataclass
class Reading:
    sheet: Sheet
    header: Row | None = field(init=False)
    above: Sequence[Row] = field(init=False)  # the header and the titles over it
    rows: Sequence[Row] = field(init=False)
    roles: Roles = field(init=False)

    def __post_init__(self) -> None:
        self.header = columns.find_header(self.sheet.rows)
        top = self.sheet.rows.index(self.header) + 1 if self.header else 0
        if self.header and len(self.header.filled) == 1 and top > 1:
            top = 0  # a lone word may head a part of the list only
        self.above, self.rows = self.sheet.rows[:top], self.sheet.rows[top:]
        self.roles = columns.guess_roles(self.header, self._listed(self.rows))

    @property
    def width(self) -> int:
        return len(self.sheet.rows[0].cells)

    def title(self, column: int) -> str:
        header = self.header.cells[column] if self.header else ""
        return header or _("Column %(number)d") % {"number": column + 1}

    def examples(self, column: int) -> str:
        cells = (row.cells[column] for row in self._listed(self.rows))
        return quoted_list(list(dict.fromkeys(filter(None, cells))), 3)

    def having(self, *roles: Role) -> list[int]:
        return sorted(column for column, role in self.roles.items() if role in roles)

    def class_of(self, row: Row) -> str:
        return " ".join(row.cells[column] for column in self.having(Role.CLASS)).strip()

    def classes(self) -> list[str]:
        return sorted(set(map(self.class_of, self._listed(self.rows))) - {""})

    def question(self) -> Question | None:
        if not self.having(*NAMING):
            return self._which_column()
        rows = self._listed(self.rows)
        found = [name for at in self.having(Role.WHOLE) for name in columns.names_in(rows, at)]
        undecided = [name for name in found if name.undecided]
        if len(undecided) * 2 > len(found) or (undecided and self._is_official(found)):
            return self._which_order(undecided[0])
        return None

    def entries(self, only_class: str) -> list[Entry]:
        """In the list's order. Far past the limit on names, the rest are not read."""
        naming = self.having(*NAMING)
        rows = [row for row in self.rows if only_class in ("", self.class_of(row))]
        found = (entry for column in naming for entry in self._entries(rows, column, naming))
        return sorted(islice(found, MAX_ROWS), key=lambda entry: (entry.row.number, entry.column))

    def _listed(self, rows: Sequence[Row]) -> list[Row]:
        """Without repeated headers, or the titles and totals that stand alone in a wide table."""
        wide = sum(len(row.filled) > 2 for row in rows) * 2 > len(rows)
        return [
            row
            for row in rows
            if not (self.header and row.cells == self.header.cells)
            and not (wide and len(row.filled) == 1)
        ]

    def _is_official(self, found: Sequence[Name]) -> bool:
        """A table of whole names, in which nothing shows the order."""
        return bool(self.header and self.width > 1) and not any(name.surname for name in found)

    def _which_column(self) -> Question | None:
        candidates = columns.name_columns(self._listed(self.rows))
        surnames = self.having(Role.SURNAME)
        candidates = [at for at in candidates if at not in surnames] or candidates
        kept = {at: self.roles[at] for at in self.having(Role.CLASS, Role.SURNAME)}
        answers = []
        for column in candidates:
            roles = kept | {column: Role.WHOLE}
            beside = surnames or [at for at in (column - 1, column + 1) if at in candidates][:1]
            found = columns.names_in(self.rows, column)
            if beside and sum(" " in n.first or bool(n.surname) for n in found) * 2 <= len(found):
                roles |= dict.fromkeys(beside, Role.SURNAME) | {column: Role.FIRST}
            answers.append(Answer(self.title(column), self.examples(column), roles))
        if len(candidates) > 1:
            label = _("Both") if len(candidates) == 2 else _("All of them")
            every = dict.fromkeys(candidates, Role.FIRST if surnames else Role.WHOLE)
            answers.append(Answer(label, _("Each name is another child."), kept | every))
        return Question(_("Which column has the first names?"), answers) if answers else None

    def _which_order(self, example: Name) -> Question:
        def answer(label: str, name: Name, role: Role) -> Answer:
            becomes = _("“%(written)s” becomes “%(kept)s”.")
            blanks = {"written": example.first, "kept": name.first}
            same = dict.fromkeys(self.having(Role.WHOLE), role)
            return Answer(label, becomes % blanks, {**self.roles, **same})

        first, last = (names.in_this_order(example, surname_first=is_) for is_ in (False, True))
        return Question(
            _("Does the first name come first or last?"),
            [
                answer(_("The first name comes first"), first, Role.FIRST_THEN_SURNAME),
                answer(_("The first name comes last"), last, Role.SURNAME_THEN_FIRST),
                answer(_("There is no surname"), example, Role.FIRST),
            ],
        )

    def _entries(self, rows: Sequence[Row], column: int, naming: Sequence[int]) -> Iterator[Entry]:
        role, listed = self.roles[column], {row.number for row in self._listed(rows)}
        cells = [row.cells[column] for row in rows if row.cells[column]]
        # « Mme Roux » is the teacher, unless everyone is so called.
        civil = sum(names.without_civility(cell) != cell for cell in cells) * 2 > len(cells)
        sample = columns.names_in(rows, column)
        order, surnames = self._order(role, sample), self._surnames_of(column, naming)
        # From a PDF, each cell may come on a line of its own.
        capitals = sum(name.first.isupper() for name in sample)
        alternate = role == Role.WHOLE and order is None and capitals > 1
        alternate = alternate and abs(2 * capitals - len(sample)) * 5 <= len(sample)
        for row in rows:
            cell, text = row.cells[column], " · ".join(row.filled)
            if not cell and (column != naming[0] or any(row.cells[at] for at in naming)):
                continue
            bare = names.without_civility(cell)
            name = names.read_name(bare, first_names_only=role == Role.FIRST)
            if is_error(cell):
                yield Entry(row, column, text, problem=_("A spreadsheet’s error."))
            elif row.number not in listed or names.is_title(cell) or (bare != cell and not civil):
                yield Entry(row, column, text, problem=_("Not a child’s name, it seems."))
            elif not name or (alternate and name.first.isupper()):
                yield Entry(row, column, text, problem=_("No first name."))
            else:
                surname = " ".join(row.cells[at] for at in surnames if not is_error(row.cells[at]))
                text = " · ".join(
                    filter(None, (row.cells[at] for at in sorted([column, *surnames])))
                )
                yield Entry(row, column, text, _completed(name, role, surname, order))

    def _surnames_of(self, column: int, naming: Sequence[int]) -> list[int]:
        """The column of surnames that goes with it, if there is one."""
        surnames = self.having(Role.SURNAME)
        if len(surnames) == len(naming):
            return [surnames[naming.index(column)]]
        return sorted(surnames, key=lambda at: abs(at - column))[:1]

    def _order(self, role: Role, sample: Sequence[Name]) -> bool | None:
        """Whether surnames come first, as was said, or as most of the column's capitals show."""
        if role != Role.WHOLE:
            said = {Role.SURNAME_THEN_FIRST: True, Role.FIRST_THEN_SURNAME: False}
            return said.get(role)
        shown = [name.surname_first for name in sample]
        return next((each for each in (True, False) if shown.count(each) * 2 >= len(shown)), None)


def _completed(name: Name, role: Role, surname: str, surname_first: bool | None) -> Name:
    if name.undecided and surname_first is not None:
        ordered = names.in_this_order(name, surname_first=surname_first)
        return ordered._replace(unsure=ordered.unsure or role == Role.WHOLE)
    if surname:
        return names.with_surname(name, surname)
    alone = surname_first is not None and not name.surname  # where the others have a surname
    return name._replace(unsure=name.unsure or name.undecided or alone)
