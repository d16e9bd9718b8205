"""The questions on which a tournament's length depends."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import PlainForm, pick_one, yes_or_no
from games.registry import GAMES
from games.tables.game_app import GameApp, SetupForm
from games.tables.pages.forms import MATCH_LENGTHS
from games.tournaments.formats import knockout_rounds
from games.tournaments.models import (
    MAX_ROUNDS,
    Format,
)
from games.tournaments.pairing import Sizes
from games.tournaments.planning import (
    Estimate,
    Proposal,
    minutes_for,
    proposals,
    round_seconds,
)

USUAL_MINUTES = 45
USUAL_TABLE_SIZE = 4
USUAL_CLASS = 30
MAX_MINUTES = 600
FORMAT_WORDS = {
    Format.MIXED: _("Meet as many people as possible"),
    Format.SWISS: _("Similar scores meet"),
    Format.KNOCKOUT: _("The best of each table go on"),
}


class PlanForm(PlainForm):
    minutes = forms.IntegerField(
        label=_("Minutes available"), min_value=10, max_value=MAX_MINUTES, required=False
    )
    table_size = pick_one(_("Players at a table"), coerce=int)
    # The last that the organiser chose, since a proposal may have changed the above.
    preferred_size = forms.TypedChoiceField(coerce=int, required=False, widget=forms.HiddenInput)
    match_length = pick_one(
        _("Games in a round"), [(count, count) for count in MATCH_LENGTHS], coerce=int
    )
    round_count = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MAX_ROUNDS)
    round_minutes = forms.IntegerField(
        label=_("Time limit of a round, in minutes"),
        min_value=1,
        max_value=MAX_MINUTES,
        required=False,
        help_text=_("Each game is then ranked as it stands. Leave it empty for no limit."),
    )
    format = pick_one(_("Format"), Format.choices)
    final_table = yes_or_no(
        _("Final table"),
        _("Without"),
        _("With"),
        help_text=_("The leaders play one more round, for the podium."),
    )

    def __init__(self, data: Any, game_app: GameApp) -> None:
        self.game_app, sizes = game_app, GAMES[game_app.name].rules.table_sizes
        usual = {
            "minutes": USUAL_MINUTES,
            "table_size": min(USUAL_TABLE_SIZE, sizes[-1]),
            "match_length": game_app.match_length,
            "format": Format.MIXED,
            "final_table": False,
        }
        super().__init__(data, initial=usual)
        for name in ("table_size", "preferred_size"):
            self.fields[name].choices = [(size, size) for size in sizes]  # type: ignore[attr-defined]

    @property
    def _answers(self) -> dict[str, Any]:
        """The answers so far, with the default in place of any that is invalid."""
        self.is_valid()
        answers = {**self.initial, **getattr(self, "cleaned_data", {})}
        answers["final_table"] &= answers["format"] != Format.KNOCKOUT
        return answers | {"minutes": answers["minutes"] or USUAL_MINUTES}

    def proposals(self, game_form: SetupForm) -> list[Proposal]:
        answers, game_app = self._answers, self.game_app
        preferred = answers.get("preferred_size") or answers["table_size"]
        sizes = [preferred, *(size for size in game_app.small_tables if size < preferred)]
        lengths = {size: game_app.lengths_with(game_form, size) for size in sizes}
        asked = ("minutes", "match_length", "final_table")
        return proposals(lengths, **{name: answers[name] for name in asked})

    def estimate(self, game_form: SetupForm) -> Estimate | None:
        """`None` while the game's answers make no game."""
        answers = self._answers
        size, players = answers["table_size"], None
        if not (length := self.game_app.length_of(game_form, size)):
            return None
        rounds = answers.get("round_count", 1) + answers["final_table"]
        if answers["format"] == Format.KNOCKOUT:
            sizes, players = GAMES[self.game_app.name].rules.table_sizes, USUAL_CLASS
            rounds = knockout_rounds(players, Sizes(size, sizes[0], sizes[-1]))
        seconds = round_seconds(length, answers["match_length"], answers.get("round_minutes"))
        minutes = minutes_for(rounds, seconds)
        return Estimate(rounds, minutes, minutes > answers["minutes"], players)

    def format_options(self) -> list[tuple[Any, Any]]:
        return list(zip(self["format"], FORMAT_WORDS.values(), strict=True))
