"""The home page's lists, of tables and of tournaments, and the socket that keeps them fresh."""

from dataclasses import replace

from accounts.models import Viewer
from games.tables.actions.changes import LOBBY_GROUP
from games.tables.actions.umpiring import call_for
from games.tables.consumers import OverviewConsumer
from games.tables.lobby import lobby_page
from games.tables.parts import Page, Part
from games.tournaments.listings import Listing, coming_for


def home_lobby(viewer: Viewer, coming: list[Listing]) -> Page:
    page = lobby_page(viewer)
    context = {"tournaments": coming, "call": call_for(viewer)}
    tournaments = Part("tournaments", "lobby/_tournaments.html", context)
    return replace(page, parts=[*page.parts, tournaments])


class LobbyConsumer(OverviewConsumer):
    def page_groups(self) -> list[str]:
        return [LOBBY_GROUP]

    def page(self) -> Page:
        return home_lobby(self.viewer, coming_for(self.viewer))
