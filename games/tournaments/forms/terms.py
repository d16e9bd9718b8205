"""The form that sets a tournament up, or changes it."""

from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField, pick_one, yes_or_no
from accounts.models import Group, SiteRules, Viewer
from games.registry import GAMES
from games.rules.errors import RuleError
from games.tables.game_app import GameApp, Setup, SetupForm, game_apps
from games.tables.models import Pace
from games.tables.offered import is_allowed
from games.tables.pages.forms import CLOCKS
from games.tournaments.actions.creating import CHANGEABLE, todays_setup
from games.tournaments.forms.dates import RHYTHMS, DatesForm
from games.tournaments.forms.planning import MAX_MINUTES, USUAL_MINUTES, PlanForm
from games.tournaments.models import (
    NAME_LENGTH,
    Access,
    Bots,
    Format,
    Season,
    Tournament,
)
from games.tournaments.planning import (
    ENOUGH_ROUNDS,
)

RESTS = [(20, "20\xa0s"), (60, "1\xa0min"), (180, "3\xa0min"), (0, _("When I say"))]


class TournamentForm(PlanForm, DatesForm):
    name = NameField(label=_("Name of the tournament"), max_length=NAME_LENGTH, required=False)
    access = pick_one(_("Who may enter"))
    clock = pick_one(
        _("Clock for each move"),
        [(seconds, label) for seconds, label in CLOCKS if seconds],
        coerce=int,
        initial=60,
        help_text=_("When time runs out, a bot makes the move."),
    )
    rest_seconds = pick_one(_("Pause between rounds"), RESTS, coerce=int, initial=60)
    guests = yes_or_no(_("Players with no account"), _("Cannot enter"), _("Welcome"), initial=True)
    bots = pick_one(
        _("Bots sit in"), Bots.choices, initial=Bots.NEVER, help_text=_("Bots take no prize.")
    )
    pace = pick_one(_("Bots’ pace"), Pace.choices, initial=Pace.NORMAL)
    by_score = yes_or_no(_("Rank by"), _("Points"), "", initial=False)

    def __init__(self, data: Any, game_app: GameApp, viewer: Viewer, group: str = "") -> None:
        """`group` is the id of the one to offer first."""
        super().__init__(data, game_app)
        self.season: Season | None = None
        self.usual_name = gettext("%(game)s tournament") % {"game": game_app.title}
        self.fields["name"].widget.attrs["placeholder"] = self.usual_name
        self._offer_groups(viewer, group)
        if not SiteRules.current().guests_allowed:
            del self.fields["guests"]
        if game_app.ranks_by_score:
            self.fields["by_score"].choices = [(False, _("Points")), (True, game_app.score_name)]  # type: ignore[attr-defined]
        else:
            del self.fields["by_score"]

    def _offer_groups(self, viewer: Viewer, wanted: str) -> None:
        led = Group.objects.led_by(viewer)
        self.groups = {group.id: group for group in led if self._may_be_for(group)}
        self.fields["access"].choices = [  # type: ignore[attr-defined]
            *((group.id, group.name) for group in self.groups.values()),
            *((access.value, access.label) for access in (Access.CODE, Access.ANYONE)),
        ]
        # A teacher's tournament is for the class, whose children could enter no other.
        closed = [group.id for group in self.groups.values() if group.closed]
        self.initial["access"] = wanted if wanted in self.groups else [Access.CODE, *closed][-1]
        if closed:
            self.fields["access"].help_text = _("A closed group’s children enter only its own.")

    def put_in(self, season: Season, repeats: str) -> None:
        """Makes it one of a season's tournaments, which are for the season's players."""
        self.season = season
        self.groups = {season.group.id: season.group} if season.group else {}
        self.initial["access"] = access = season.group_id or Access.ANYONE.value
        self.fields["access"] = pick_one("", [(access, "")], disabled=True)
        if repeats in RHYTHMS:
            self.initial.update(timed=True, repeats=repeats)

    def _may_be_for(self, group: Group) -> bool:
        return is_allowed(self.game_app.name, group)

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("format") == Format.KNOCKOUT:
            rounds = self.cleaned_data.get("round_count", ENOUGH_ROUNDS)
            self.ignore(round_count=rounds, final_table=False, by_score=False)

    def clean_name(self) -> str:
        return str(self.cleaned_data["name"] or self.usual_name)

    def terms(self, game_form: SetupForm) -> tuple[Tournament, Setup] | None:
        """What both forms come to, or `None` with the reasons in their errors."""
        if not all([self.is_valid(), game_form.is_valid()]):
            return None
        answers = self.cleaned_data
        try:
            setup = self._setup(game_form, answers["table_size"])
        except forms.ValidationError as error:
            self.add_error(None, error)
            return None
        answers = {"by_score": False, **answers, "rest_seconds": answers["rest_seconds"] or None}
        group = self.groups.get(answers["access"])
        tournament = Tournament(
            game=self.game_app.name,
            access=Access.GROUP if group else answers["access"],
            group=group,
            season=self.season,
            guests=answers.get("guests", False),
            **{name: answers[name] for name in (*CHANGEABLE, "starts_at")},
        )
        return tournament, setup

    def _setup(self, game_form: SetupForm, players: int) -> Setup:
        return game_form.setup(players)


class ChangeForm(TournamentForm):
    """The same questions, as a tournament has answered them. Who may enter stays as it is."""

    def __init__(
        self, data: Any, tournament: Tournament, viewer: Viewer, game_form: SetupForm
    ) -> None:
        if data is not None and "time_zone" not in data:
            data = data.copy()
            data["time_zone"] = tournament.time_zone
        super().__init__(data, game_apps()[tournament.game], viewer)
        self.initial.update({name: getattr(tournament, name) for name in CHANGEABLE})
        self.initial.update(
            preferred_size=tournament.table_size,
            access=tournament.group_id or tournament.access,
            rest_seconds=tournament.rest_seconds or 0,
        )
        self.start_from(tournament)
        self.fields["access"].disabled = True
        self.fields.pop("guests", None)
        # The minutes available are not kept, and what was settled on must not look too long.
        if not self.is_bound and (estimate := self.estimate(game_form)):
            self.initial["minutes"] = min(max(USUAL_MINUTES, estimate.minutes), MAX_MINUTES)

    def _may_be_for(self, group: Group) -> bool:
        return True  # its group may have dropped the game since

    def _setup(self, game_form: SetupForm, players: int) -> Setup:
        """Keeps the families if the form is untouched, even those that this leader cannot see."""
        assert self.tournament
        if game_form.is_untouched() and (setup := todays_setup(self.tournament, players)):
            with suppress(RuleError):  # too few for larger tables, which the game's form explains
                GAMES[self.game_app.name].rules.start(players, setup.options)
                return setup
        return super()._setup(game_form, players)
