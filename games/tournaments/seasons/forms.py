"""The questions that making or changing a season asks."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField, PlainForm, pick_one
from accounts.limits import MAX_SEASON_TOURNAMENTS
from accounts.models import Group, Viewer
from games.tournaments.models import NAME_LENGTH, Access, Repeat, Season, Tournament
from games.tournaments.pages.listings import Listing, listing_of
from games.tournaments.seasons.actions import no_longer_addable
from games.tournaments.seasons.admission import addable, games_in

BOTH = "both"


def _best_field(show_hidden_initial: bool = False) -> forms.IntegerField:
    return forms.IntegerField(
        label=_("How many results count"),
        min_value=1,
        max_value=MAX_SEASON_TOURNAMENTS,
        required=False,
        show_hidden_initial=show_hidden_initial,
        widget=forms.NumberInput({"placeholder": _("Automatic")}),
        help_text=_(
            "Left empty, only each player’s best result counts at first, then 2 from the fifth "
            "tournament, 3 from the eighth, and so on: skill then beats attendance. If everyone "
            "always comes, as in a class, enter the number of dates, and every result counts."
        ),
    )


class AddingForm(PlainForm):
    tournaments = forms.MultipleChoiceField(required=False)

    def __init__(
        self, data: Any, group: Group | None, viewer: Viewer, kept: Iterable[str] = ()
    ) -> None:
        """`kept` holds the ids of those that are in already, which a second tap sends again."""
        super().__init__(data)
        found = addable(group.id if group else None, viewer)
        latest = found.order_by(Coalesce("starts_at", "created_at").desc())
        self.offered = list(latest[:MAX_SEASON_TOURNAMENTS])
        field = self.fields["tournaments"]
        field.choices = [(id, id) for id in (*(one.id for one in self.offered), *kept)]  # type: ignore[attr-defined]
        field.error_messages["invalid_choice"] = no_longer_addable()

    def ticks(self) -> list[tuple[Tournament, Listing, bool]]:
        ticked = self["tournaments"].value() or ()
        return [(one, listing_of(one), one.id in ticked) for one in self.offered]

    @property
    def offers_private_ones(self) -> bool:
        return any(one.access == Access.CODE for one in self.offered)


class NewSeasonForm(AddingForm):
    name = NameField(label=_("Name of the season"), max_length=NAME_LENGTH)
    repeats = pick_one(
        _("Its dates"),
        [
            ("", _("I add them myself")),
            *((one, one.label) for one in (Repeat.WEEKLY, Repeat.FORTNIGHTLY, Repeat.MONTHLY)),
        ],
        required=False,
        initial="",
    )
    game = pick_one(_("Which game"), required=False)
    best = _best_field()

    def __init__(self, data: Any, group: Group | None, viewer: Viewer) -> None:
        super().__init__(data, group, viewer)
        self.games = games_in(group)
        choices: list[tuple[str, Any]] = [(name, app.title) for name, app in self.games.items()]
        if len(choices) > 1:
            choices.append((BOTH, _("Both")))
        self.fields["game"].choices = choices  # type: ignore[attr-defined]
        self.fields["game"].error_messages["invalid_choice"] = _("Choose one of these games.")
        self.initial["game"] = choices[0][0]

    @property
    def games_chosen(self) -> list[str]:
        chosen = self.cleaned_data["game"]
        games = list(self.games)
        return games if chosen == BOTH else [chosen or games[0]]


class SeasonForm(PlainForm):
    """The page sends back what it showed, so that only what this person changed is saved."""

    name = NameField(
        label=_("Name of the season"), max_length=NAME_LENGTH, show_hidden_initial=True
    )
    best = _best_field(show_hidden_initial=True)

    def __init__(self, data: Any, season: Season) -> None:
        super().__init__(data, initial={"name": season.name, "best": season.best})

    @property
    def changes(self) -> dict[str, object]:
        return {name: self.cleaned_data[name] for name in self.changed_data}
