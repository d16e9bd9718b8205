"""What the page and the workbook both say."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.learning.grid.report import HELP_FROM, HELP_ONE_IN
from games.learning.models import State

# Shapes that differ in black and white, and that every font has or borrows.
MARKS: dict[str, str] = {
    State.NOT_SEEN: "·",
    State.MISSED: "×",
    State.LEARNING: "○",
    State.KNOWN: "✓",
}


class LegendEntry(NamedTuple):
    state: State
    mark: str
    meaning: str


def legend() -> list[LegendEntry]:
    meanings = {
        State.NOT_SEEN: _("No answer yet."),
        State.MISSED: _("Wrong the last time."),
        State.LEARNING: _("Right the last time, but not yet on two different days."),
        State.KNOWN: _("Right on two different days since it was last missed."),
    }
    return [LegendEntry(state, MARKS[state], meanings[state]) for state in State]


def help_rule() -> str:
    rule = _(
        "Whoever misses %(least)d cards or more, and at least one in %(one_in)d of those seen."
    )
    return rule % {"least": HELP_FROM, "one_in": HELP_ONE_IN}


def held_back(games: int) -> str:
    message = ngettext(
        "%(count)d game is not over, so its answers are not counted yet.",
        "%(count)d games are not over, so their answers are not counted yet.",
        games,
    )
    return message % {"count": games}


def what_counts() -> str:
    return _(
        "Only first tries count, in a revision or at a table that asks by answer. "
        "A game’s answers come when it is over, and a team’s count for nobody."
    )
