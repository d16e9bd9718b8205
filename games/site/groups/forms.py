from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.groups.forms import GroupForm
from accounts.models import Group
from games.tables.game_app import game_apps
from games.tables.offered import games_of


class SettingsForm(GroupForm):
    games = forms.MultipleChoiceField(
        label=_("Games offered"),
        choices=lambda: [(name, game_app.title) for name, game_app in game_apps().items()],
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_(
            "The others leave its members’ pages, and a closed group cannot start them. "
            "Games and tournaments under way are played to the end."
        ),
    )
    shown_games = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, group: Group) -> None:
        games = list(games_of(group))
        shown = {"games": games, "shown_games": " ".join(games)}
        super().__init__(data, initial={"name": group.name, "closed": group.closed, **shown})

    def changes_games(self) -> bool:
        """An older page on which they were left alone must not undo another leader's choice."""
        answers = self.cleaned_data
        return set(answers["games"]) != set(answers["shown_games"].split())

    def clean(self) -> None:
        if not self.errors and self.changes_games() and not self.cleaned_data["games"]:
            self.add_error("games", _("Keep at least one game."))
