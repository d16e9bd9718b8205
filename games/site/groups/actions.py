"""Changes to a group that its members' home pages must hear of."""

from collections.abc import Collection

from accounts.groups.actions import as_leader
from accounts.models import Group, User
from games.tables.actions.changes import LOBBY_GROUP, notify_pages
from games.tables.game_app import game_apps


def offer_games(group: Group, leader: User, games: Collection[str]) -> None:
    """Tables and tournaments that exist are left alone."""
    with as_leader(group, leader):
        group.hidden_games = [name for name in game_apps() if name not in games]
        group.save(update_fields=["hidden_games"])
        notify_pages(LOBBY_GROUP)
