"""The questions that setting any table asks."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import pick_one, yes_or_no
from accounts.models import Group, Viewer
from games.registry import GAMES
from games.tables.actions.seating import STORED_TERMS, Terms
from games.tables.bots import usual_level
from games.tables.game_app import SetupForm, game_apps
from games.tables.models import Pace, Table
from games.tables.offered import is_allowed
from games.tables.players import LEVEL_NAMES

CLOCKS = [(0, _("Without")), (15, "15\xa0s"), (30, "30\xa0s"), (60, "1\xa0min"), (120, "2\xa0min")]
MATCH_LENGTHS = range(1, 7)
# Choosing one of a pair puts the other back to its first answer.
EXCLUSIVE = [("rated", "practice"), *(("unhurried", name) for name in ("clock", "public", "rated"))]


class TableForm(forms.Form):
    people = pick_one(_("People, counting you"), coerce=int)
    bots = pick_one(_("Bots"), coerce=int, initial=0)
    match_length = pick_one(
        _("Games in the match"),
        [(count, count) for count in MATCH_LENGTHS],
        coerce=int,
        required=False,
        help_text=_("The score runs from game to game, and someone else starts each time."),
    )
    public = yes_or_no(
        _("Who can come"),
        _("Only those I invite"),
        _("Anyone"),
        initial=False,
        help_text=_("A public table shows in the lobby, and anyone can watch it."),
    )
    group = pick_one(_("For which group"), required=False)
    rated = yes_or_no(
        _("Kind of game"),
        _("Just for fun"),
        _("Rated game"),
        initial=False,
        required=False,
        help_text=_("A rated game is between people with accounts. Leaving it counts as last."),
    )
    practice = yes_or_no(
        _("Coach"),
        _("Without"),
        _("Practice table"),
        initial=False,
        required=False,
        help_text=_("The coach helps the players that you choose. Everyone can see who."),
    )
    unhurried = yes_or_no(
        _("When we play"),
        _("Together, now"),
        _("Unhurried"),
        initial=False,
        required=False,
        help_text=_(
            "Unhurried, each plays when they can, and the game waits up to 30 days for a move. "
            "It is private, with no clock, and is not rated."
        ),
    )
    level = pick_one(_("Bots’ level"))
    pace = pick_one(_("Bots’ pace"), Pace.choices, initial=Pace.NORMAL)
    clock = pick_one(
        _("Clock for each move"),
        CLOCKS,
        coerce=int,
        initial=0,
        help_text=_("When time runs out, a bot makes the move."),
    )
    whole_history = yes_or_no(
        _("What was said"),
        _("Since my last turn"),
        _("The whole game"),
        initial=False,
        help_text=_("Remembering is part of the game: the short history is harder."),
    )

    def __init__(
        self, data: Any, game: str, viewer: Viewer, table: Table | None = None, group: str = ""
    ) -> None:
        """`group` is the id of the one to offer first."""
        super().__init__(data, initial=_answers(table) if table else None, label_suffix="")
        self._offer_groups(game, viewer, group, settled=bool(table))
        if not viewer.is_authenticated or viewer.is_guest:
            del self.fields["rated"]
        self.sizes = GAMES[game].rules.table_sizes
        self.fields["people"].initial = self.sizes[0]
        self.fields["level"].initial = usual_level(viewer, game)
        self.fields["match_length"].initial = game_apps()[game].match_length
        if not game_apps()[game].offers_history:
            del self.fields["whole_history"]
        if not game_apps()[game].coach:
            del self.fields["practice"]
        for pair in EXCLUSIVE:
            if set(pair) <= set(self.fields):
                for name, other in (pair, pair[::-1]):
                    attrs = self.fields[name].widget.attrs
                    attrs["data-excludes"] = f"{attrs.get('data-excludes', '')} {other}".strip()
        choices = {
            "people": [(count, count) for count in range(1, self.sizes[-1] + 1)],
            "bots": [(count, count) for count in range(self.sizes[-1])],
            "level": [(level, LEVEL_NAMES[level]) for level in GAMES[game].bots],
        }
        for name, offered in choices.items():
            self.fields[name].choices = offered  # type: ignore[attr-defined]

    def _offer_groups(self, game: str, viewer: Viewer, wanted: str, settled: bool) -> None:
        groups = () if settled else Group.objects.visible_to(viewer)
        self.groups = {group.id: group for group in groups if is_allowed(game, group)}
        offered: list[tuple[str, Any]] = [(group.id, group.name) for group in self.groups.values()]
        if viewer.is_authenticated and not viewer.plays_in_a_group():
            offered.append(("", _("No group")))
        # A teacher's table is for the class, whose children could sit at no other.
        closed = [group.id for group in self.groups.values() if group.closed]
        usual = closed[-1] if closed else offered[-1][0] if offered else ""
        self.fields["group"].choices = offered  # type: ignore[attr-defined]
        self.fields["group"].initial = wanted if wanted in self.groups else usual
        if wanted in self.groups:
            self.fields["public"].initial = True
        if self.groups:
            self.fields["public"].help_text = _(
                "A public table shows in the lobby. If it is a group’s, only its members see it."
            )
        if len(offered) < 2:
            del self.fields["group"]

    def terms(self, game_form: SetupForm) -> Terms | None:
        """What both forms come to, or `None` with the reasons in their errors."""
        if not all([self.is_valid(), game_form.is_valid()]):
            return None
        answers = self.cleaned_data
        players = answers["people"] + answers["bots"]
        try:
            self._check_size(players)
            setup = game_form.setup(players)
        except forms.ValidationError as error:
            self.add_error(None, error)
            return None
        return Terms(
            setup,
            answers["people"],
            [answers["level"]] * answers["bots"],
            answers["public"],
            answers["pace"],
            answers["clock"] or None,
            answers.get("whole_history", False),
            answers["match_length"] or 1,
            bool(answers.get("rated")) and not setup.quiz,  # which hides that question
            self.groups.get(answers.get("group", "")),
            bool(answers.get("practice")),
            bool(answers["unhurried"]),
        )

    def _check_size(self, players: int) -> None:
        blanks = {"least": self.sizes[0], "most": self.sizes[-1], "count": players}
        if players < self.sizes[0]:
            message = _("This game needs at least %(least)d players. Add a person or a bot.")
            raise forms.ValidationError(message, params=blanks)
        if players > self.sizes[-1]:
            message = _(
                "People and bots make %(count)d players, and this game seats %(most)d at most."
            )
            raise forms.ValidationError(message, params=blanks)


def _answers(table: Table) -> dict[str, Any]:
    bots = sum(bool(seat.level) for seat in table.seating)
    return {
        "people": table.players - bots,
        "bots": bots,
        **({"level": table.bots_level} if bots else {}),
        **{name: getattr(table, name) for name in STORED_TERMS},
        "clock": table.clock or 0,
    }
