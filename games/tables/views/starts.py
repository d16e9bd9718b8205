"""Where the form of a new table or tournament starts."""

from collections.abc import Collection
from typing import NamedTuple

from django.http import HttpRequest

from games.rules.entries import Json
from games.tables.game_app import GameApp
from games.tables.game_app.group_deck import GroupDeck


class Start(NamedTuple):
    choices: Json
    deck: GroupDeck | None = None  # which they come from
    follows: str = ""  # the field that chooses a group, if another answer may change them

    @classmethod
    def of(
        cls, game_app: GameApp, request: HttpRequest, groups: Collection[str], field: str
    ) -> "Start":
        """From the deck of the group that the form's `field` or the link names.

        If neither names any, from the latest set in `groups`.
        """
        viewer, query = request.user, request.GET
        named = request.POST.get(field, query.get("group"))
        deck = game_app.group_deck(viewer, list(groups))
        follows = field if deck else ""
        if deck and named not in (None, deck.group.id):
            deck = game_app.group_deck(viewer, [group for group in groups if group == named])
        if deck and (choices := deck.first_choices(query)) is not None:
            return cls(choices, deck, follows)
        return cls(game_app.first_choices(viewer, query), follows=follows)
