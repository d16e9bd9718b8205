"""The games that a group's leaders have chosen for it.

An open group's choice only decides what its members' pages show. A closed group's is enforced.
"""

from collections.abc import Collection, Mapping

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from accounts.groups.actions import as_leader
from accounts.models import Group, Reach, User, Viewer
from games.tables.game_app import GameApp, game_apps
from games.tables.refusals import Forbidden


class NotOffered(PermissionDenied):
    """Its argument is the game's title, which the error page names."""


def games_without(hidden: Collection[str]) -> dict[str, GameApp]:
    """By name. All of them if none would be left, as when a site has dropped a game."""
    return {name: app for name, app in game_apps().items() if name not in hidden} or game_apps()


def games_for(viewer: Viewer) -> dict[str, GameApp]:
    """Those of any of the viewer's groups. A leader, or someone in no group, gets them all."""
    return games_without(Reach.of(viewer).hidden_games)


def games_of(group: Group) -> dict[str, GameApp]:
    return games_without(group.hidden_games)


def played_with_collections(games: Mapping[str, GameApp]) -> str:
    """The name of that one of these games, or nothing."""
    return next((name for name, app in games.items() if app.has_collections), "")


def hidden_at_first(closed: bool) -> list[str]:
    """A closed group is for children, so a game with stakes waits for its leader to choose it."""
    return [name for name, app in game_apps().items() if closed and app.has_stakes]


def offer_games(group: Group, leader: User, games: Collection[str]) -> None:
    """Tables and tournaments that exist are left alone. Open pages find out at their heartbeat."""
    with as_leader(group, leader):
        group.hidden_games = [name for name in game_apps() if name not in games]
        group.save(update_fields=["hidden_games"])


def may_open(game: str, viewer: Viewer) -> bool:
    """Whether a game's own pages, such as its lesson, open for this viewer."""
    reach = Reach.of(viewer)
    return not reach.sheltered or game in games_without(reach.hidden_games)


def is_allowed(game: str, group: Group | None) -> bool:
    """Whether a table or a tournament of this game may begin in this group."""
    return not (group and group.closed) or game in games_of(group)


def require_allowed(game: str, group: Group | None) -> None:
    if not is_allowed(game, group):
        message = _("The group “%(group)s” does not play %(game)s. Its leader chooses its games.")
        raise Forbidden(message % {"group": group, "game": game_apps()[game].title})
