"""A season's tournaments, people and standings, cached for its pages, and its stored places."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from hashlib import sha256
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q
from django.utils.safestring import SafeString

from accounts.models import Reach, User
from games.tables.storage.cache import BoundedCache
from games.tournaments.entrants import Entrant, people_as_entrants
from games.tournaments.models import Phase, Placing, Player, Season, SeasonPlace, Tournament
from games.tournaments.pages.data import PRIZES
from games.tournaments.seasons.points import (
    Result,
    SeasonStanding,
    counted_of,
    points_in_field,
    season_standings,
)
from games.tournaments.standings import as_announced


@dataclass(frozen=True, slots=True)
class Evening:
    """One finished tournament of a season."""

    number: int  # from 1
    tournament: Tournament
    field: int  # the entries that played and have a place. A team is one, and a bot none
    results: dict[int, Result]  # by person

    @property
    def began(self) -> datetime:
        """In the tournament's own time zone."""
        tournament = self.tournament
        moment = tournament.starts_at or tournament.created_at
        return moment.astimezone(ZoneInfo(tournament.time_zone))


class SeasonData:
    """The same for every viewer, in any language. `Names` gives its people's names for one."""

    def __init__(self, season: Season) -> None:
        self.season = season
        finished = season.tournaments.filter(phase=Phase.FINISHED)
        self.evenings = _evenings(list(finished.by_date()))
        self.counted = counted_of(len(self.evenings), season.best)
        ids = set[int]().union(*(evening.results for evening in self.evenings))
        self._people = User.objects.filter(pk__in=ids).order_by("pk")
        self.drawn: dict[Hashable, SafeString] = {}  # HTML that follows from this data alone

    def numbered_without(self, hidden: frozenset[int]) -> dict[int, Entrant]:
        """Today's names. A hidden child takes no number, which would give their name away."""
        people = self._people.values_list("pk", "display_name", "avatar")
        return people_as_entrants(person for person in people if person[0] not in hidden)

    @cached_property
    def computed(self) -> list[SeasonStanding]:
        return season_standings([evening.results for evening in self.evenings], self.season.best)

    @cached_property
    def _announced(self) -> dict[int, int]:
        return (
            dict(self.season.places.values_list("person", "place")) if self.season.ended_at else {}
        )

    @cached_property
    def keeps_announced_places(self) -> bool:
        """Whether it ended under rules that gave other places: its diplomas must stay true."""
        announced = self._announced
        return bool(announced) and any(r.place != announced.get(r.entrant) for r in self.computed)

    @cached_property
    def standings(self) -> list[SeasonStanding]:
        if not self.keeps_announced_places:
            return self.computed
        return as_announced(self.computed, self._announced.get)

    @cached_property
    def standing_of(self) -> dict[int, SeasonStanding]:
        return {row.entrant: row for row in self.standings}

    @cached_property
    def winners(self) -> list[SeasonStanding]:
        if not self.season.ended_at:
            return []
        return [row for row in self.standings if 0 < (row.place or 0) <= PRIZES]

    def hidden_from(self, reach: Reach) -> frozenset[int]:
        """As in its tournaments: a group's leaders know whoever played in one of the group's."""
        led = (e.results for e in self.evenings if e.tournament.group_id in reach.led)
        hidden = User.objects.hidden_from(AnonymousUser(), reach) & self._people
        return frozenset(hidden.values_list("pk", flat=True)).difference(*led)


_cache: BoundedCache[tuple[str, SeasonData]] = BoundedCache(8)


def cached_season(season: Season) -> SeasonData:
    """Worked out once for a whole class, and never out of date. Not for a change under way."""
    stamp, known = stamp_of(season), _cache.get(season.id)
    if known and known[0] == stamp:
        return known[1]
    _cache.put(season.id, (stamp, data := SeasonData(season)))
    return data


def store_places(season_id: str) -> None:
    """In the transaction that ends or reopens it, or changes a result. Profiles read them."""
    season = Season.objects.select_for_update(no_key=True).get(pk=season_id)
    season.places.all().delete()
    if season.ended_at:
        places = (
            SeasonPlace(season=season, person_id=row.entrant, place=row.place)
            for row in SeasonData(season).computed
            if row.place
        )
        SeasonPlace.objects.bulk_create(places, batch_size=200)


def evening_of(tournament: Tournament) -> Evening:
    """A finished tournament's points, without reading the rest of its season."""
    return _evenings([tournament])[0]


def stamp_of(season: Season) -> str:
    """Changes whenever its standings may have. Names are no part of it."""
    finished = season.tournaments.filter(phase=Phase.FINISHED).order_by("pk")
    state = season.name, season.best, season.ended_at, *finished.values_list("pk", "revision")
    return sha256(repr(state).encode()).hexdigest()[:16]


def _evenings(tournaments: list[Tournament]) -> list[Evening]:
    """In one query, of those who played at a table or were disqualified."""
    played = Placing.objects.filter(entry=OuterRef("entry"), absent=False, place__isnull=False)
    came = Q(entry__disqualified=True) | Q(Exists(played), entry__place__isnull=False)
    players = Player.objects.filter(came, tournament__in=tournaments).order_by()
    entries = defaultdict[str, dict[int, int]](dict)  # by tournament, then by person
    places: dict[int, int | None] = {}  # by entry
    for id, entry, place, person in players.values_list(
        "tournament", "entry", "entry__place", "person"
    ):
        entries[id][person], places[entry] = entry, place
    return [_evening(n, one, entries[one.id], places) for n, one in enumerate(tournaments, 1)]


def _evening(
    number: int, tournament: Tournament, entries: dict[int, int], places: dict[int, int | None]
) -> Evening:
    field = sorted([place for entry in set(entries.values()) if (place := places[entry])])
    earned: dict[int | None, Result] = {None: Result(None, 0)}
    for place, points in zip(field, points_in_field(field), strict=True):
        # Someone who only sat a round out has a place, but is not in the field.
        earned[place] = Result(1 + bisect_left(field, place), points)
    results = {person: earned[places[entry]] for person, entry in entries.items()}
    return Evening(number, tournament, len(field), results)
