"""Who may organise a tournament, who may enter one, and how many it takes."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.limits import LIVE_SEASONS, LIVE_TOURNAMENTS, Limit, scaled
from accounts.models import Group, Reach, User, Viewer, in_other_closed_group
from games.tables.refusals import Forbidden, Refusal, Unwelcome
from games.tournaments.models import Access, Player, Season, State, Tournament


def may_organise(viewer: Viewer) -> bool:
    """Anyone but a class's pupils, for whom its name would be free text shown to classmates."""
    return not (viewer.is_authenticated and viewer.plays_in_a_group())


def require_may_organise(organiser: User, group: Group | None) -> None:
    if not may_organise(organiser):
        raise Forbidden(_("Ask your group’s leader to organise a tournament."))
    if group and not Group.objects.led_by(organiser).contains(group):
        raise Forbidden(_("Only a group’s leader can organise its tournaments."))


def require_few_tournaments(organiser_id: int, more: int = 0) -> None:
    live = Tournament.objects.live().filter(organiser=organiser_id)
    _require_within(LIVE_TOURNAMENTS, live.count() + more)


def require_few_seasons(viewer: User, organiser_id: int, more: int = 0) -> None:
    live = Season.objects.visible_to(viewer).filter(organiser=organiser_id, ended_at=None)
    _require_within(LIVE_SEASONS, live.count() + more)


def _require_within(limit: Limit, count: int) -> None:
    if count > (most := scaled(limit.each)):
        raise limit.reached(most)


def objection_to(tournament: Tournament, person: Viewer, reach: Reach | None = None) -> str:
    reach = reach or Reach.of(person)
    if tournament.access == Access.GROUP:
        if tournament.group_id not in reach.groups:
            return _("This tournament is for the members of a group.")
    elif reach.sheltered:
        return _("This tournament is not your group’s, so you cannot enter it.")
    if not tournament.guests and (not person.is_authenticated or person.is_guest):
        return _("This tournament takes an account.")
    return ""


def may_play(tournament: Tournament, person: User) -> bool:
    return person.is_active and not objection_to(tournament, person)


def require_admitted(tournament: Tournament, team: Sequence[Viewer]) -> None:
    for person in team:
        if objection := objection_to(tournament, person):
            if person.is_authenticated and len(team) > 1:
                message = _("%(name)s cannot enter this tournament.")
                raise Unwelcome(message % {"name": person.display_name})
            raise Unwelcome(objection)
    if not tournament.has_room_for_more:
        raise Refusal(_("It is too late to enter this tournament."))


def shortage_in(tournament: Tournament, present: int) -> str:
    """Why a round cannot start with that many entrants, or nothing."""
    if present >= (least := tournament.sizes.smallest):
        return ""
    message = ngettext(
        "It takes at least %(count)d player to start.",
        "It takes at least %(count)d players to start.",
        least,
    )
    return message % {"count": least}


def addable(tournament: Tournament, organiser: User) -> QuerySet[User]:
    """Whom the organiser may enter unasked: the members of their groups."""
    groups = Reach.of(organiser).led
    if tournament.access == Access.GROUP:
        groups = tuple(group for group in groups if group == tournament.group_id)
    entered = Player.objects.filter(tournament=tournament).exclude(entry__state=State.ASKING)
    people = User.objects.visible_to(organiser).filter(memberships__group__in=groups)
    people = people.exclude(in_other_closed_group([tournament.group_id or ""]))
    people = people if tournament.guests else people.exclude(is_guest=True)
    return people.exclude(pk__in=entered.values("person")).distinct()
