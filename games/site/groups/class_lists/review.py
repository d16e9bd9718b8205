"""What a leader sees of a class list before any account is made, and their corrections to it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.names import MAX_DISPLAY_NAME, folded, tidy_name
from games.decks.files.formats.encodings import LEGACY, encoding_label
from games.decks.words import quoted_list
from games.site.groups.class_lists.columns import NAMING, Role, find_header
from games.site.groups.class_lists.names import may_be, told_apart
from games.site.groups.class_lists.opening import ClassFile, no_name
from games.site.groups.class_lists.reading import Answer, Entry, Reading

MAX_NAMES = 100
MAX_LINES = 3 * MAX_NAMES  # with those that are left out


class Choice(NamedTuple):
    """A menu of the page."""

    field: str
    label: str
    options: Sequence[tuple[str, str]]
    value: str
    help: str = ""


@dataclass(slots=True)
class Line:
    """A row of the table, which becomes an account if it is ticked."""

    key: str
    number: int
    text: str
    name: str
    ticked: bool
    remark: str = ""
    error: str = ""
    proposed: str = ""  # its tick and its name before any correction, to know one later

    @property
    def state(self) -> str:
        return f"{self.ticked:d}{self.name}"


class Review:
    """`said` is what the page sent back, and `members` are the names that the group has."""

    def __init__(self, file: ClassFile, said: Mapping[str, str], members: Sequence[str]) -> None:
        self.file, self.said, self.members = file, said, members
        self.choices: list[Choice] = []
        self.place = int(self._choose_sheet())
        self.reading = Reading(file.sheet(self.place, self._choose_encoding()))
        self._take_roles()
        self.question = self.reading.question()
        self.only_class = self._choose_class()
        self.entries = [] if self.question else self.reading.entries(self.only_class)
        self.count = sum(bool(entry.name) for entry in self.entries)
        has_columns = self.reading.width > 1 and self.reading.rows
        if not (self.question or self.count or self.choices or has_columns or "shown" in said):
            raise no_name()
        self.too_long = self.count > MAX_NAMES or len(self.entries) > MAX_LINES
        self.lines = [] if self.too_long else list(self._lines())
        self._correct()

    @property
    def shown(self) -> str:
        """How the list is being read. Accounts are made only from a reading that was seen."""
        roles = (self.reading.roles.get(at, Role.NONE) for at in range(self.reading.width))
        return "|".join([*(choice.value for choice in self.choices), *roles])

    @property
    def was_seen(self) -> bool:
        return self.said.get("shown", self.shown) == self.shown

    @property
    def names(self) -> list[str]:
        return [line.name for line in self.lines if line.ticked]

    @property
    def columns(self) -> list[Choice]:
        reading = self.reading
        options = [
            (Role.NONE, _("Left out")),
            (Role.FIRST, _("First name")),
            (Role.SURNAME, _("Surname")),
            (Role.WHOLE, _("Name, with any SURNAME in capitals")),
            (Role.FIRST_THEN_SURNAME, _("First name, then surname")),
            (Role.SURNAME_THEN_FIRST, _("Surname, then first name")),
            (Role.CLASS, _("Class")),
        ]
        return [
            Choice(
                self._field(at),
                reading.title(at),
                options,
                reading.roles.get(at, Role.NONE),
                reading.examples(at),
            )
            for at in range(reading.width)
        ]

    def answers(self) -> Iterator[tuple[str, Answer]]:
        """Each is a short way to set every column's menu."""
        for answer in self.question.answers if self.question else ():
            places = range(self.reading.width)
            yield (
                urlencode({self._field(at): answer.roles.get(at, Role.NONE) for at in places}),
                answer,
            )

    def errors(self) -> list[str]:
        """What stands in the way of creating the ticked names."""
        if self.too_long or len(self.names) > MAX_NAMES:
            count = max(self.count, len(self.names))
            message = _("This list has %(count)d names, and %(most)d is the most at a time.")
            blanks = {"count": count if count > MAX_NAMES else len(self.entries), "most": MAX_NAMES}
            several = len(self.reading.classes()) > 1 and not self.only_class
            return [message % blanks, _("Choose a class.") if several else _("Split it.")]
        if not (self.question or self.lines):
            return [_("No first name was found. Say which column has them.")]
        message = _("Row %(number)d: %(error)s")
        return [message % {"number": ln.number, "error": ln.error} for ln in self.lines if ln.error]

    def left_out(self) -> Iterator[str]:
        reading, sheets = self.reading, self.file.sheets
        if others := [sheet.name for at, sheet in enumerate(sheets) if at != self.place]:
            yield _("Other sheets: %(names)s.") % {"names": quoted_list(others)}
        if self.only_class:
            classes = [name for name in reading.classes() if name != self.only_class]
            yield _("Other classes: %(names)s.") % {"names": quoted_list(classes)}
        if titles := [" · ".join(row.filled) for row in reading.above if row != reading.header]:
            yield _("Titles: %(names)s.") % {"names": quoted_list(titles)}
        named = reading.having(*NAMING)
        if unused := [reading.title(at) for at in range(reading.width) if at not in named]:
            message = ngettext("Column: %(names)s.", "Columns: %(names)s.", len(unused))
            yield message % {"names": quoted_list(unused, len(unused))}
        if rows := [line.text for line in self.lines if not line.ticked]:
            message = ngettext(
                "%(count)d row, not ticked below: %(names)s.",
                "%(count)d rows, not ticked below: %(names)s.",
                len(rows),
            )
            yield message % {"count": len(rows), "names": quoted_list(rows, 5)}
        if any(line.ticked and line.proposed[1:] != line.text for line in self.lines):
            yield _("Surnames, dates and other details. Only the names in the boxes are kept.")

    def untick_members(self) -> None:
        """For a page that is sent twice."""
        known = set(map(folded, self.members))
        for line in self.lines:
            if folded(line.name) in known:
                line.ticked, line.remark = False, _already(line.name)

    def _choose(self, field: str, label: str, options: dict[str, str], usual: str) -> str:
        value = said if (said := self.said.get(field)) in options else usual
        if len(options) > 1:
            self.choices.append(Choice(field, label, list(options.items()), value))
        return value

    def _choose_sheet(self) -> str:
        sheets = self.file.sheets
        headed = (at for at, sheet in enumerate(sheets) if find_header(sheet.rows))
        options = {str(at): sheet.name for at, sheet in enumerate(sheets)}
        return self._choose("sheet", _("Sheet"), options, str(next(headed, 0)))

    def _choose_encoding(self) -> str:
        options = {name: encoding_label(name) for name in LEGACY if self.file.encoding}
        label = _("If accents look wrong, the file’s encoding")
        return self._choose("encoding", label, options, self.file.encoding)

    def _choose_class(self) -> str:
        classes = [] if self.question else self.reading.classes()
        options = {"": _("All classes")} | {name: name for name in classes if len(classes) > 1}
        return self._choose("class", _("Class"), options, "")

    def _field(self, column: int) -> str:
        """Named after its sheet, so that choosing another starts afresh."""
        return f"column-{self.place}-{column}"

    def _take_roles(self) -> None:
        said = {**self.said, **dict(parse_qsl(self.said.get("answer", "")))}
        chosen = {at: said.get(self._field(at), "") for at in range(self.reading.width)}
        known = {at: Role(role) for at, role in chosen.items() if role in list(Role)}
        self.reading.roles = {**self.reading.roles, **known}

    def _lines(self) -> Iterator[Line]:
        once: dict[object, Entry] = {}
        for entry in self.entries:
            if name := entry.name:  # two children may be called Léa, but no row comes twice
                whole_row = (entry.column, *entry.row.cells) if name.surname else entry.row.number
                once.setdefault((name, whole_row, entry.column), entry)
        children = [entry.name for entry in once.values() if entry.name]
        for entry in self.entries:
            key = f"{self.place}-{entry.row.number}-{entry.column}"
            line = Line(key, entry.row.number, entry.text, "", False, entry.problem)
            if name := entry.name:
                line.name = told_apart(name, children, self.members)
                if entry not in once.values():
                    line.remark = _("The same row as an earlier one.")
                elif member := next((each for each in self.members if may_be(name, each)), None):
                    # A first name that is typed alone is meant, where a list may be sent again.
                    line.ticked = self.count == 1 and not name.surname
                    line.remark = _already(member)
                else:
                    line.ticked = True
                    line.remark = _("Check that this is the first name.") if name.unsure else ""
            line.proposed = line.state
            yield line

    def _correct(self) -> None:
        """When the list is read another way, only what the person changed is carried over."""
        seen = self.was_seen
        for line in self.lines:
            if (typed := self.said.get(f"name-{line.key}")) is not None:
                name, ticked = tidy_name(typed[:200]), f"tick-{line.key}" in self.said
                before = self.said.get(f"proposed-{line.key}", "")
                if seen or name != before[1:]:
                    line.name = name
                if seen or ticked != before.startswith("1"):
                    line.ticked = ticked
        times = Counter(map(folded, self.names))
        for line in (line for line in self.lines if line.ticked):
            if not line.name:
                line.error = _("Write a first name, or untick this row.")
            elif len(line.name) > MAX_DISPLAY_NAME:
                message = _("“%(name)s” is too long: a name has %(most)d letters at most.")
                line.error = message % {"name": line.name[:60], "most": MAX_DISPLAY_NAME}
            elif times[folded(line.name)] > 1:
                line.remark = _(
                    "Same name as another. Each gets their own picture, or add an initial."
                )


def _already(member: str) -> str:
    message = _("Already in the group, as “%(name)s”. Tick it only if this is another child.")
    return message % {"name": member}
