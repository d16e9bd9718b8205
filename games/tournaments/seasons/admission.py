"""Which tournaments a season takes, and how many."""

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.limits import MAX_SEASON_TOURNAMENTS
from accounts.models import Group, Reach, Viewer
from games.tables.game_app import GameApp, game_apps
from games.tables.offered import games_of
from games.tables.refusals import Forbidden, Refusal
from games.tournaments.models import Access, Phase, Season, Tournament, Tournaments


def own_locked_season(season_id: str, organiser: Viewer) -> Season:
    """In a transaction. A tournament is always locked before its season."""
    season = Season.objects.select_for_update(no_key=True).filter(pk=season_id).first()
    if not season:
        raise Refusal(_("This season has just been deleted."))
    if not season.is_run_by(organiser):
        raise Forbidden(_("Only the organiser can do that."))
    return season


def open_season(season_id: str, organiser: Viewer) -> Season:
    """Locks it for a change to what counts, which its end forbids."""
    season = own_locked_season(season_id, organiser)
    require_open(season)
    return season


def require_open(season: Season) -> None:
    if season.ended_at:
        raise Refusal(_("This season is over. Reopen it first."))


def has_room(season: Season, more: int = 1) -> bool:
    return season.tournaments.count() + more <= MAX_SEASON_TOURNAMENTS


def require_room(season: Season, more: int) -> None:
    if not has_room(season, more):
        message = _("A season holds %(most)d tournaments at most. Start another season.")
        raise Refusal(message % {"most": MAX_SEASON_TOURNAMENTS})


def games_in(group: Group | None) -> dict[str, GameApp]:
    """Those of which a season of that group, or one for all, offers to organise a tournament."""
    return games_of(group) if group else game_apps()


def addable(group_id: str | None, organiser: Viewer) -> Tournaments:
    """The tournaments that this person may add to that group's season, or to one for all.

    A group's tournament never counts for all, even once the group is gone.
    """
    if group_id:
        fitting = Q(group=group_id, group__in=Reach.of(organiser).led)
    else:
        fitting = Q(organiser=organiser.pk or 0) & ~Q(access=Access.GROUP)
    return Tournament.objects.filter(fitting, season=None).exclude(phase=Phase.CANCELLED)
