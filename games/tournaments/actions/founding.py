"""Setting up a tournament, changing it before it starts, and next week's."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.codes import save_with_free_code
from accounts.limits import LIVE_TOURNAMENTS, scaled
from accounts.models import Group, User
from games.decks.actions.copies import copy_deck
from games.rules import GAMES
from games.tables.box import Setup
from games.tables.refusals import Forbidden, Refusal
from games.tournaments import timing
from games.tournaments.actions.changes import come_back, locked, log, publish, require_organiser
from games.tournaments.admission import may_organise
from games.tournaments.models import CODE_LENGTH, Access, Deed, Phase, Tournament

# Not the game, nor who may enter: people have entered on the strength of those.
CHANGEABLE = (
    *("name", "clock", "pace", "match_length"),
    *("format", "table_size", "round_count", "final_table", "bots", "by_score"),
    *("rest_seconds", "round_minutes", "weekly", "time_zone"),
)
_REPEATED = (
    *("code", "organiser_id", "access", "group_id", "guests"),
    *("game", "options", "choices", "deck_id", *CHANGEABLE),
)


@transaction.atomic
def organise(organiser: User, tournament: Tournament, setup: Setup) -> Tournament:
    """Saves a tournament whose other terms are set."""
    if not may_organise(organiser):
        raise Forbidden(_("Ask your group’s leader to organise a tournament."))
    if tournament.group and not Group.objects.led_by(organiser).contains(tournament.group):
        raise Forbidden(_("Only a group’s leader can organise its tournaments."))
    live = Tournament.objects.live().filter(organiser=organiser)
    if live.count() >= (most := scaled(LIVE_TOURNAMENTS.each)):
        raise LIVE_TOURNAMENTS.reached(most)
    tournament.organiser = organiser
    _apply(tournament, setup)
    _open(tournament)
    return tournament


def change_terms(tournament_id: str, organiser: User, wanted: Tournament, setup: Setup) -> None:
    """Its code and its entrants stay."""
    with locked(tournament_id) as tournament:
        require_organiser(tournament, organiser)
        starting = tournament.deadline and tournament.deadline <= timezone.now()
        if tournament.phase != Phase.ENTERING or starting:
            raise Refusal(_("A tournament can only be changed before it starts."))
        for name in CHANGEABLE:
            setattr(tournament, name, getattr(wanted, name))
        tournament.starts_at = wanted.starts_at
        _apply(tournament, setup)
        log(tournament, Deed.CHANGED, organiser)
        _await_start(tournament)


def _apply(tournament: Tournament, setup: Setup) -> None:
    GAMES[tournament.game].start(tournament.table_size, setup.options)  # forms explain; this guards
    tournament.options, tournament.choices = setup.options, setup.choices
    tournament.deck = copy_deck(setup.families) if setup.families else None


def repeat(ended: Tournament) -> None:
    """Follows a weekly tournament, under the same code, at the same hour on the local clock."""
    if not (ended.weekly and ended.starts_at and _is_still_wanted(ended)):
        return
    starts_at = ended.starts_at.astimezone(ZoneInfo(ended.time_zone)) + timedelta(weeks=1)
    while starts_at <= timezone.now():
        starts_at += timedelta(weeks=1)
    terms = {name: getattr(ended, name) for name in _REPEATED}
    _open(Tournament(previous=ended, starts_at=starts_at, **terms))


def _is_still_wanted(ended: Tournament) -> bool:
    person = ended.organiser
    if ended.access == Access.GROUP:
        has_organiser = ended.group_id is not None
    else:
        has_organiser = bool(person and person.is_active and may_organise(person))
    week: Tournament | None = ended
    for _week in range(timing.EMPTY_WEEKS_ALLOWED):
        if not week or week.round_number:
            return has_organiser
        week = week.previous
    return False


def _open(tournament: Tournament) -> None:
    save_with_free_code(tournament, CODE_LENGTH)
    _await_start(tournament)


def _await_start(tournament: Tournament) -> None:
    tournament.deadline = tournament.starts_at
    publish(tournament, lobby=True)
    if tournament.deadline:
        come_back(tournament.id, tournament.deadline)
