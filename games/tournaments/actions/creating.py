"""Setting up a tournament, and changing its terms or its date before it starts."""

from collections.abc import Callable, Sequence
from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.codes import save_with_free_code
from accounts.models import User
from games.decks.actions.copies import copy_deck
from games.registry import GAMES
from games.tables.admission import fit_to_show, require_fit_for_public
from games.tables.game_app import Setup, game_apps
from games.tables.offered import require_allowed
from games.tables.refusals import Refusal
from games.tournaments.actions.changes import locked, log, publish, require_organiser, schedule
from games.tournaments.admission import require_few_tournaments, require_may_organise
from games.tournaments.models import CODE_LENGTH, Access, LogKind, Phase, Season, Tournament
from games.tournaments.seasons.admission import open_season, require_room

# The game and who may enter cannot change, since people entered knowing them.
CHANGEABLE = (
    *("name", "clock", "pace", "match_length"),
    *("format", "table_size", "round_count", "final_table", "bots", "by_score"),
    *("rest_seconds", "round_minutes", "repeats", "time_zone"),
)


@transaction.atomic
def organise(organiser: User, tournament: Tournament, setup: Setup) -> Tournament:
    """Saves a tournament whose other terms are set."""
    require_may_organise(organiser, tournament.group)
    if tournament.season:
        _require_open_to(tournament.season, tournament, organiser)
    require_allowed(tournament.game, tournament.group)
    require_few_tournaments(organiser.pk, more=1)
    tournament.organiser = organiser
    apply_setup(tournament, setup)
    open_for_entry(tournament)
    return tournament


def _require_open_to(season: Season, tournament: Tournament, organiser: User) -> None:
    require_room(open_season(season.id, organiser), 1)
    if (tournament.access, tournament.group_id) != (season.access, season.group_id):
        raise Refusal(_("A season’s tournaments are for the same players as the season."))


def change_terms(tournament_id: str, organiser: User, wanted: Tournament, setup: Setup) -> None:
    """Changes a tournament that has not started. Its code and its entrants stay."""
    with locked(tournament_id) as tournament:
        _require_changeable(tournament, organiser)
        start = (tournament.starts_at, tournament.time_zone)
        if (wanted.starts_at, wanted.time_zone) != start or not wanted.repeats:
            tournament.series_start = tournament.planned_at = None  # its series starts afresh
        elif wanted.repeats != tournament.repeats:
            tournament.series_start = None
        for name in CHANGEABLE:
            setattr(tournament, name, getattr(wanted, name))
        tournament.starts_at = wanted.starts_at
        apply_setup(tournament, setup)
        log(tournament, LogKind.CHANGED, organiser)
        await_start(tournament)


def move(tournament_id: str, organiser: User, starts_at: datetime) -> None:
    """Moves one date of a series, with its entrants. The later ones stay where they are."""
    with locked(tournament_id) as tournament:
        _require_changeable(tournament, organiser)
        if not (tournament.repeats and tournament.starts_at):
            raise Refusal(_("This tournament does not repeat."))
        if starts_at == tournament.starts_at:
            return
        moments = {"old": tournament.starts_at.timestamp(), "new": starts_at.timestamp()}
        log(tournament, LogKind.MOVED, organiser, None, **moments)
        tournament.planned_at, tournament.starts_at = tournament.regular_date, starts_at
        await_start(tournament)


def _require_changeable(tournament: Tournament, organiser: User) -> None:
    require_organiser(tournament, organiser)
    if tournament.has_begun:
        raise Refusal(_("A tournament can only be changed before it starts."))


def apply_setup(tournament: Tournament, setup: Setup) -> None:
    """Gives it newly chosen cards and options, without saving."""
    if tournament.access == Access.ANYONE:
        require_fit_for_public(setup.families)
    _apply(tournament, setup)


def _apply(tournament: Tournament, setup: Setup) -> None:
    # Raises if no game can be dealt, which the forms have already explained.
    GAMES[tournament.game].rules.start(tournament.table_size, setup.options)
    tournament.options, tournament.choices = setup.options, setup.choices
    tournament.deck = copy_deck(setup.families) if setup.families else None
    tournament.short_of_cards = False


def among_its_cards(tournament: Tournament, choose: Callable[[Sequence[User]], Setup]) -> Setup:
    """`choose` is given those whose private collections it may play with."""
    leaders = tournament.group.leaders() if tournament.group else ()
    owners = [owner for owner in dict.fromkeys([tournament.organiser, *leaders]) if owner]
    return fit_to_show(choose, owners, public=tournament.access == Access.ANYONE)


def todays_setup(tournament: Tournament, players: int) -> Setup | None:
    """Its setup, with the cards as they are now. `None` if too few of them are left."""
    game_app, setup = game_apps()[tournament.game], tournament.setup
    try:
        return among_its_cards(tournament, lambda whose: game_app.refreshed(setup, whose, players))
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


def open_for_entry(tournament: Tournament) -> None:
    save_with_free_code(tournament, CODE_LENGTH)
    await_start(tournament)


def await_start(tournament: Tournament) -> None:
    """Schedules the start. If its hour was missed for want of cards, the organiser starts it."""
    missed = tournament.starts_at and tournament.starts_at <= timezone.now()
    tournament.deadline = None if missed and tournament.revision else tournament.starts_at
    publish(tournament, lobby=True)
    if tournament.deadline:
        schedule(tournament.id, tournament.deadline)
