"""The group's learning, as a spreadsheet."""

from collections.abc import Mapping
from datetime import datetime

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.downloads import NARROW, Printed
from accounts.models import Group, User
from games.learning.grid.mistakes import Mistake
from games.learning.grid.report import Child, MissedCard, Report
from games.learning.grid.revisions import Assignment, Revised
from games.learning.grid.wording import MARKS, held_back, help_rule, legend, what_counts
from games.learning.models import State

STATES = [State.KNOWN, State.LEARNING, State.MISSED, State.NOT_SEEN]
CARD_WIDTHS = [18, 18, 26]


def sheets_of(
    group: Group,
    report: Report,
    monday: datetime,
    revised: Mapping[int, Revised],
    assignment: Assignment | None,
    unfinished: int,
) -> dict[str, Printed]:
    header = f"{group.name} · {report.selection.collection.name}"
    return {
        pgettext("sheet", "Children"): _children(header, report, revised, assignment),
        pgettext("sheet", "Most missed"): _most_missed(header, report),
        pgettext("sheet", "Grid"): _grid(header, report),
        pgettext("sheet", "Legend"): _legend(header, report, monday, assignment, unfinished),
    }


def _name(person: User) -> str:
    return f"{person.display_name} ({person.mark})" if person.mark else person.display_name


def _mistake(mistake: Mistake) -> str:
    return _("« %(name)s »") % {"name": mistake.given} + f" ({mistake.children})"


def _card_headings() -> list[str]:
    return [heading.capitalize() for heading in (_("family"), _("card"), _("clue"))]


def _children(
    header: str, report: Report, revised: Mapping[int, Revised], assignment: Assignment | None
) -> Printed:
    def row(child: Child) -> list[object]:
        person = child.person
        standing = _("Needs help") if child.needs_help else None if child.seen else _("Not started")
        counts = (child.counts[state] for state in STATES)
        done = [_("yes") if person in assignment.done else _("no")] if assignment else []
        return [_name(person), standing, *counts, *revised.get(person.pk, (0, None)), *done]

    headings = [
        _("Name at the table"),
        _("Who needs help"),
        *(str(state.label) for state in STATES),
        _("Answers in this week’s revisions"),
        _("Last revision"),
        *([_("Has done the set revision")] if assignment else []),
    ]
    others = (child for child in report.children if not child.needs_help)
    rows = map(row, [*report.needing_help, *sorted(others, key=lambda child: child.seen > 0)])
    widths = [28, 24, 11, 11, 11, 11, 22, 18, 18]
    return Printed([headings, *rows], widths[: len(headings)], header)


def _most_missed(header: str, report: Report) -> Printed:
    def row(missed: MissedCard) -> list[object]:
        family, card = missed.row.family, missed.row.card
        commonest = missed.mistakes[0] if missed.mistakes else (None, None)
        others = ", ".join(map(_mistake, missed.mistakes[1:])) or None
        counts = missed.row.missed, missed.row.seen
        return [family.name, card.name, card.clue or None, *counts, *commonest, others]

    headings = [
        *_card_headings(),
        _("Children who miss it"),
        _("Children who have seen it"),
        _("Most often mistaken for"),
        _("Children who said so"),
        _("Other mistakes"),
    ]
    rows = map(row, report.most_missed(most=None))
    return Printed([headings, *rows], [*CARD_WIDTHS, 14, 14, 18, 14, 36], header, frozen=2)


def _grid(header: str, report: Report) -> Printed:
    rows = (
        [row.family.name, row.card.name, row.card.clue or None, *map(MARKS.get, row.states)]
        for row in report.rows
    )
    return Printed(
        [[*_card_headings(), *map(_name, report.people)], *rows],
        [*CARD_WIDTHS, *[NARROW] * len(report.people)],
        header,
        footer="    ".join(f"{key.mark} {key.state.label}" for key in legend()),
        frozen=len(CARD_WIDTHS),
        stressed=MARKS[State.MISSED],
    )


def _legend(
    header: str, report: Report, monday: datetime, assignment: Assignment | None, unfinished: int
) -> Printed:
    rows = [
        [pgettext("sheet", "Legend"), header],
        *([f"{key.mark} {key.state.label}", key.meaning] for key in legend()),
        [_("What counts"), what_counts()],
        [_("Needs help"), help_rule()],
        [_("This week"), _("Since Monday %(day)s.") % {"day": date_format(monday)}],
    ]
    if unfinished:
        rows.append([_("Unfinished games"), held_back(unfinished)])
    if report.selection.partial:
        families = ", ".join(family.name for family in report.selection.families)
        rows.append([_("The week’s families"), families])
    if assignment:
        cards = ", ".join(card.name for card in assignment.cards)
        rows.append([_("The revision that is set"), f"{assignment.revision.collection} · {cards}"])
    return Printed(rows, [24, 72], header)
