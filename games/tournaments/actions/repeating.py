"""Opening the next date of a series. Only one date at a time is live, and they share a code."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from games.tables.game_app import game_apps
from games.tables.offered import is_allowed
from games.tables.refusals import Refusal
from games.tournaments import timing
from games.tournaments.actions.changes import log
from games.tournaments.actions.creating import (
    CHANGEABLE,
    among_its_cards,
    apply_setup,
    open_for_entry,
    review_cards,
)
from games.tournaments.admission import may_organise
from games.tournaments.models import Access, LogKind, Season, Tournament
from games.tournaments.seasons.admission import has_room
from games.tournaments.series import Series

_REPEATED = (
    *("code", "organiser_id", "access", "group_id", "guests"),
    *("game", "options", "deck_id", *CHANGEABLE),
)
DATES_REMEMBERED = 30  # by the draw of families


@transaction.atomic
def repeat(ended: Tournament) -> Tournament | None:
    """Opens the first regular date that comes after this one's, and has not passed."""
    series, regular_date = Series.of(ended), ended.regular_date
    if not (series and regular_date and _is_still_wanted(ended)):
        return None
    seasons = Season.objects.select_for_update(no_key=True)
    season = seasons.filter(pk=ended.season_id).first() if ended.season_id else None
    if season and season.ended_at:
        return None
    if not ended.skipped and _is_deserted(ended):
        log(ended, LogKind.DESERTED)
        return None
    following = Tournament(
        previous=ended,
        season=season if season and has_room(season) else None,
        series_start=series.first,
        starts_at=series.after(max(regular_date, timezone.now())),
        choices=ended.setup.later(ended.round_number).choices,
        **{name: getattr(ended, name) for name in _REPEATED} | {"repeats": series.repeats},
    )
    _draw_families(following, ended)
    open_for_entry(following)
    if season and not following.season:
        log(following, LogKind.SEASON_FULL)
    review_cards(following)
    return following


def _dates_held(latest: Tournament) -> Iterator[Tournament]:
    """A series' dates from this one back, without those that were skipped."""
    date: Tournament | None = latest
    while date:
        if not date.skipped:
            yield date
        date = date.previous


def _is_still_wanted(ended: Tournament) -> bool:
    return _has_organiser(ended) and not Tournament.objects.filter(previous=ended).exists()


def _has_organiser(tournament: Tournament) -> bool:
    if tournament.access == Access.GROUP:
        return tournament.group_id is not None and is_allowed(tournament.game, tournament.group)
    person = tournament.organiser
    return bool(person and person.is_active and may_organise(person))


def _is_deserted(ended: Tournament) -> bool:
    allowed = timing.EMPTY_DATES_ALLOWED[ended.repeats]
    recent = list(islice(_dates_held(ended), allowed))
    return len(recent) == allowed and not any(date.round_number for date in recent)


def _draw_families(following: Tournament, ended: Tournament) -> None:
    """Where no others make a game that may be shown, it keeps those of the last date."""
    if not following.deck_id:
        return
    recent = islice(_dates_held(ended), DATES_REMEMBERED)
    played = [date.choices for date in recent if date.round_number]
    game_app, setup, size = game_apps()[following.game], following.setup, following.table_size
    with suppress(ValidationError, Refusal):
        fresh = among_its_cards(following, lambda who: game_app.redrawn(setup, who, size, played))
        apply_setup(following, fresh)
