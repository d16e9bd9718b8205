"""Setting up a tournament, changing it before it starts, and repeating a weekly one."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.codes import save_with_free_code
from accounts.limits import LIVE_TOURNAMENTS, scaled
from accounts.models import Group, User
from games.decks.actions.copies import copy_deck
from games.registry import GAMES
from games.tables.admission import require_fit_for_public
from games.tables.game_app import Setup, game_apps
from games.tables.offered import is_allowed, require_allowed
from games.tables.refusals import Forbidden, Refusal
from games.tournaments import timing
from games.tournaments.actions.changes import locked, log, publish, require_organiser, schedule
from games.tournaments.admission import may_organise
from games.tournaments.models import CODE_LENGTH, Access, LogKind, Phase, Season, Tournament

# The game and who may enter cannot change, since people entered knowing them.
CHANGEABLE = (
    *("name", "clock", "pace", "match_length"),
    *("format", "table_size", "round_count", "final_table", "bots", "by_score"),
    *("rest_seconds", "round_minutes", "repeats", "time_zone"),
)
_REPEATED = (
    *("code", "organiser_id", "access", "group_id", "guests", "season_id"),
    *("game", "options", "deck_id", *CHANGEABLE),
)


@transaction.atomic
def organise(organiser: User, tournament: Tournament, setup: Setup) -> Tournament:
    """Saves a tournament whose other terms are set."""
    if not may_organise(organiser):
        raise Forbidden(_("Ask your group’s leader to organise a tournament."))
    if tournament.group and not Group.objects.led_by(organiser).contains(tournament.group):
        raise Forbidden(_("Only a group’s leader can organise its tournaments."))
    if tournament.season:
        _require_open_to(tournament.season, tournament, organiser)
    require_allowed(tournament.game, tournament.group)
    live = Tournament.objects.live().filter(organiser=organiser)
    if live.count() >= (most := scaled(LIVE_TOURNAMENTS.each)):
        raise LIVE_TOURNAMENTS.reached(most)
    tournament.organiser = organiser
    _require_cards_may_be_shown(tournament, setup)
    _apply(tournament, setup)
    open_for_entry(tournament)
    return tournament


def _require_open_to(season: Season, tournament: Tournament, organiser: User) -> None:
    if not season.is_run_by(organiser):
        raise Forbidden(_("Only the organiser can do that."))
    if season.ended_at:
        raise Refusal(_("This season is over, so it takes no more tournaments."))
    if (tournament.access, tournament.group_id) != (season.access, season.group_id):
        raise Refusal(_("A season’s tournaments are for the same players as the season."))


def change_terms(tournament_id: str, organiser: User, wanted: Tournament, setup: Setup) -> None:
    """Changes a tournament that has not started. Its code and its entrants stay."""
    with locked(tournament_id) as tournament:
        require_organiser(tournament, organiser)
        starting = tournament.deadline and tournament.deadline <= timezone.now()
        if tournament.phase != Phase.ENTERING or starting:
            raise Refusal(_("A tournament can only be changed before it starts."))
        for name in CHANGEABLE:
            setattr(tournament, name, getattr(wanted, name))
        tournament.starts_at = wanted.starts_at
        _require_cards_may_be_shown(tournament, setup)
        _apply(tournament, setup)
        log(tournament, LogKind.CHANGED, organiser)
        _await_start(tournament)


def _require_cards_may_be_shown(tournament: Tournament, setup: Setup) -> None:
    if tournament.access == Access.ANYONE:
        require_fit_for_public(setup.families)


def _apply(tournament: Tournament, setup: Setup) -> None:
    # Raises if no game can be dealt, which the forms have already explained.
    GAMES[tournament.game].rules.start(tournament.table_size, setup.options)
    tournament.options, tournament.choices = setup.options, setup.choices
    tournament.deck = copy_deck(setup.families) if setup.families else None
    tournament.short_of_cards = False


def todays_setup(tournament: Tournament, players: int) -> Setup | None:
    """Its setup, with the cards as they are now. `None` if too few of them are left."""
    owners = [tournament.organiser, *(tournament.group.leaders() if tournament.group else ())]
    try:
        return game_apps()[tournament.game].refreshed(
            tournament.setup, [owner for owner in dict.fromkeys(owners) if owner], players
        )
    except ValidationError:
        return None


def take_todays_cards(tournament: Tournament) -> bool:
    """Updates the cards before the start, without saving. Says whether a game can be dealt."""
    if setup := todays_setup(tournament, tournament.table_size):
        _apply(tournament, setup)
    elif not tournament.short_of_cards:
        tournament.short_of_cards = True
        log(tournament, LogKind.NO_CARDS)
    return bool(setup)


def review_cards(tournament: Tournament) -> bool:
    """Updates and publishes the cards if they were edited. Says whether they were."""
    if tournament.phase != Phase.ENTERING:
        return False
    known = None if tournament.short_of_cards else tournament.setup
    if todays_setup(tournament, tournament.table_size) == known:
        return False
    with locked(tournament.id) as tournament:
        if tournament.phase == Phase.ENTERING:
            take_todays_cards(tournament)
            publish(tournament)
    return True


def repeat(ended: Tournament) -> None:
    """Opens next week's tournament, with the same code, at the same local hour."""
    planned_at = ended.planned_at or ended.starts_at
    if not (ended.repeats and planned_at and _is_still_wanted(ended)):
        return
    starts_at = planned_at.astimezone(ZoneInfo(ended.time_zone)) + timedelta(weeks=1)
    while starts_at <= timezone.now():
        starts_at += timedelta(weeks=1)
    terms = {name: getattr(ended, name) for name in _REPEATED}
    choices = ended.setup.later(ended.round_number).choices
    following = Tournament(previous=ended, starts_at=starts_at, choices=choices, **terms)
    open_for_entry(following)
    review_cards(following)


def _is_still_wanted(ended: Tournament) -> bool:
    person = ended.organiser
    if ended.access == Access.GROUP:
        has_organiser = ended.group_id is not None and is_allowed(ended.game, ended.group)
    else:
        has_organiser = bool(person and person.is_active and may_organise(person))
    week: Tournament | None = ended
    for _week in range(timing.EMPTY_WEEKS_ALLOWED):
        if not week or week.round_number:
            return has_organiser
        week = week.previous
    return False


def open_for_entry(tournament: Tournament) -> None:
    save_with_free_code(tournament, CODE_LENGTH)
    _await_start(tournament)


def _await_start(tournament: Tournament) -> None:
    """Schedules the start. If its hour was missed for want of cards, the organiser starts it."""
    missed = tournament.starts_at and tournament.starts_at <= timezone.now()
    tournament.deadline = None if missed and tournament.revision else tournament.starts_at
    publish(tournament, lobby=True)
    if tournament.deadline:
        schedule(tournament.id, tournament.deadline)
