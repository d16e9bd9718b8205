"""A tournament's rounds and entrants, cached for all its pages, and their names for a viewer."""

import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count
from typing import Any, Protocol, TypeVar, cast

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import Reach, User, Viewer
from games.tables.players import BOT_FACES
from games.tables.storage.cache import BoundedCache
from games.tournaments import timing
from games.tournaments.cuts import Draw
from games.tournaments.entrants import Entrant, entrants_of
from games.tournaments.models import Access, LogKind, Phase, Player, State, Tournament
from games.tournaments.results import cut_of, plan_of, rounds_of, standings_of
from games.tournaments.standings import Standing, as_announced

Value = TypeVar("Value")

PRIZES = 3
LARGE_FIELD = 100

_serials = count()


class TournamentData:
    """Rounds, entrants and standings: the same for every viewer, in any language."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.read_at = tournament, time.monotonic()
        self.serial = next(_serials)  # to tell it from the next, without keeping it in memory
        self.rounds = rounds_of(tournament)  # first: whoever is in a round is then an entrant
        self.entrants = entrants_of(tournament)
        self.entry_of = {person: id for id, e in self.entrants.items() for person in e.people}
        self.present = [id for id, entrant in self.entrants.items() if entrant.state == State.IN]
        self._shared: dict[Hashable, Any] = {}

    def once(self, key: Hashable, work_out: Callable[[], Value]) -> Value:
        """Caches a value for all pages. It must follow from this data and `key` alone."""
        if key not in self._shared:
            self._shared[key] = work_out()
        return cast(Value, self._shared[key])

    def hidden_from(self, reach: Reach) -> frozenset[int]:
        return hidden_in(self.tournament, reach)

    @cached_property
    def _counted(self) -> list[Standing]:
        return standings_of(self.tournament, self.rounds, self.present)

    @cached_property
    def keeps_announced_places(self) -> bool:
        """Whether it ended under rules that gave other places: its diplomas must stay true."""
        over = self.tournament.phase == Phase.FINISHED
        return over and any(row.place != self.entrants[row.entrant].place for row in self._counted)

    @cached_property
    def standings(self) -> list[Standing]:
        if not self.keeps_announced_places:
            return self._counted
        return as_announced(self._counted, lambda entrant: self.entrants[entrant].place)

    @cached_property
    def standing_of(self) -> dict[int, Standing]:
        return {row.entrant: row for row in self.standings}

    @cached_property
    def winners(self) -> list[Standing]:
        if self.tournament.phase != Phase.FINISHED:
            return []
        return [row for row in self.standings if 0 < (row.place or 0) <= PRIZES and row.took_part]

    @cached_property
    def contenders(self) -> set[int]:
        """The entries with a round still to play, as far as is known."""
        return self._contenders_among(set(self.present))

    def numbered_without(self, hidden: frozenset[int]) -> dict[int, Entrant]:
        """The same for all: a namesake has one number, at the tables too."""
        return self.entrants

    def is_knocked_out(self, entry_id: int) -> bool:
        if not (self.tournament.is_knockout and self.tournament.is_live):
            return False
        in_final = self.rounds and self.rounds[-1].final and entry_id in self.rounds[-1].entrants
        return not in_final and entry_id not in self.contenders

    def may_watch(self, viewer: Viewer) -> bool:
        """Whether its tables open to the viewer, as `Tables.visible_to` has it."""
        if self.tournament.access != Access.CODE or viewer.pk == self.tournament.organiser_id:
            return True
        own = self.standing_of.get(self.entry_of.get(viewer.pk or 0, 0))
        return bool(own and any(result and result.table for result in own.results))

    def could_return(self, entry_id: int) -> bool:
        """Whether someone who is withdrawn would have a game to play if they came back."""
        return entry_id in self._contenders_among({*self.present, entry_id})

    def _contenders_among(self, present: set[int]) -> set[int]:
        if not (self.tournament.is_live and plan_of(self.tournament).has_more_after(self.rounds)):
            return set()
        return set(cut_of(self.tournament, self.rounds, self.standings, sorted(present)).through)

    @cached_property
    def draws(self) -> dict[int, list[Draw]]:
        """Draws of lots, by the round that they followed. Those of a rest are not logged yet."""
        tournament, draws = self.tournament, defaultdict[int, list[Draw]](list)
        if not (self.rounds and (tournament.is_knockout or tournament.final_table)):
            return {}
        for line in tournament.log.filter(kind=LogKind.LOTS):
            draws[line.details["round"]].append(Draw(line.details["won"], line.details["lost"]))
        stopped_short = tournament.phase == Phase.FINISHED and tournament.is_knockout
        if tournament.phase == Phase.RESTING or (stopped_short and not self.rounds[-1].final):
            cut = cut_of(tournament, self.rounds, self.standings, self.present)
            draws[len(self.rounds)] = list(cut.draws)
        return dict(draws)

    @cached_property
    def out_by_lot(self) -> set[int]:
        return {e for draws in self.draws.values() for draw in draws for e in draw.lost}


_cache: BoundedCache[TournamentData] = BoundedCache(32)


def cached_data(tournament: Tournament) -> TournamentData:
    known = _cache.get(tournament.id)
    if not (known and _still_serves(known, tournament)):
        _cache.put(tournament.id, known := TournamentData(tournament))
    return known


def _still_serves(data: TournamentData, tournament: Tournament) -> bool:
    age, old = time.monotonic() - data.read_at, data.tournament
    if old.revision == tournament.revision:
        if age < timing.NAMES_KEPT_SECONDS:
            return True
        data.read_at = time.monotonic()
        return data.entrants == entrants_of(tournament)
    # The tables of a large round end several times a second, and standings are slow to work out.
    same_round = old.round_number == tournament.round_number
    playing = same_round and old.phase == tournament.phase == Phase.PLAYING
    return playing and len(data.entrants) > LARGE_FIELD and age < timing.LARGE_DATA_KEPT_SECONDS


def hidden_in(tournament: Tournament, reach: Reach) -> frozenset[int]:
    """The ids of the tournament's people who are hidden from a viewer with that reach."""
    if tournament.group_id in reach.led:  # as at the group's tables, even once its pupils move on
        return frozenset()
    players = Player.objects.filter(tournament=tournament).values("person")
    named = players.order_by().union(tournament.log.order_by().values("by"))
    hidden = User.objects.hidden_from(AnonymousUser(), reach).filter(pk__in=named)
    return frozenset(hidden.values_list("pk", flat=True))


class Field(Protocol):
    """Those who play in a tournament, or in a season."""

    def hidden_from(self, reach: Reach) -> frozenset[int]: ...

    def numbered_without(self, hidden: frozenset[int]) -> dict[int, Entrant]: ...


class Names:
    """Entrants as one viewer may know them. A child whose group has closed since is "Someone"."""

    def __init__(self, data: Field, viewer: Viewer, hidden: frozenset[int] | None = None) -> None:
        """`hidden` is `data.hidden_from` the viewer's reach, if that is already known."""
        if hidden is None:
            hidden = data.hidden_from(Reach.of(viewer))
        self._hidden = hidden - {viewer.pk} if viewer.pk in hidden else hidden
        self._entrants = data.numbered_without(self._hidden)
        self.audience = self._hidden, get_language()  # all who share it read the same names

    def __call__(self, entry_id: int) -> Entrant:
        entrant = self._entrants.get(entry_id, Entrant(entry_id, "", ""))
        if entrant.name and self._hidden.isdisjoint(entrant.people):
            return entrant
        return replace(entrant, name=_("Someone"), avatar="👤", names=())

    def of_organiser(self, person: User | None) -> str:
        known = person and person.pk not in self._hidden and person.display_name
        return known or _("The organiser")

    def of(self, entry_ids: Sequence[int | None]) -> tuple[Entrant, ...]:
        """Given a table's seats in order, its bots have the names that they had there."""
        bots = (Entrant(None, name, face) for name, face in BOT_FACES.items())
        return tuple(next(bots) if id is None else self(id) for id in entry_ids)
