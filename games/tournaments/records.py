"""All that has happened in a tournament, read once for all its pages, and named for each viewer."""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, groupby
from typing import Any, TypeVar, cast

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import Reach, User, Viewer
from games.tables.memo import Memo
from games.tournaments import timing
from games.tournaments.formats import still_in
from games.tournaments.models import Access, Phase, Player, State, Tournament
from games.tournaments.results import plan_of, rounds_of, standings_of
from games.tournaments.standings import Standing

Value = TypeVar("Value")

PRIZES = 3
LARGE_FIELD = 100

_serials = count()


@dataclass(frozen=True, slots=True)
class Entrant:
    """Plain values, so that a page can tell by comparing whether to draw it again."""

    id: int | None  # None for a bot
    name: str
    avatar: str
    state: str = State.IN
    ready: bool = False
    people: tuple[int, ...] = ()
    names: tuple[str, ...] = ()  # of each of them, if they still have one


class Record:
    """The same for every viewer, in any language."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.read_at = tournament, time.monotonic()
        self.serial = next(_serials)  # to tell it from the next, without keeping it in memory
        self.rounds = rounds_of(tournament)  # first: whoever is in a round is then an entrant
        self.entrants = _entrants_of(tournament)
        self.entry_of = {person: id for id, e in self.entrants.items() for person in e.people}
        self.present = [id for id, entrant in self.entrants.items() if entrant.state == State.IN]
        self._shared: dict[Hashable, Any] = {}

    def once(self, key: Hashable, work_out: Callable[[], Value]) -> Value:
        """For what follows from the record and from `key` alone, and is the same for many pages."""
        if key not in self._shared:
            self._shared[key] = work_out()
        return cast(Value, self._shared[key])

    @cached_property
    def standings(self) -> list[Standing]:
        return standings_of(self.tournament, self.rounds, self.present)

    @cached_property
    def standing_of(self) -> dict[int, Standing]:
        return {row.entrant: row for row in self.standings}

    @cached_property
    def winners(self) -> list[Standing]:
        if self.tournament.phase != Phase.FINISHED:
            return []
        return [row for row in self.standings if row.place <= PRIZES and row.took_part]

    @cached_property
    def contenders(self) -> set[int]:
        """Those with a round still to play, as far as is known."""
        return self._contenders_among(set(self.present))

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
        return bool(own and any(outing and outing.table for outing in own.outings))

    def could_return(self, entry_id: int) -> bool:
        """Whether someone who is withdrawn would have a game to play if they came back."""
        return entry_id in self._contenders_among({*self.present, entry_id})

    def _contenders_among(self, present: set[int]) -> set[int]:
        plan, playing = plan_of(self.tournament), self.tournament.phase == Phase.PLAYING
        ranked = [row.entrant for row in self.standings if row.entrant in present]
        ranked += present - set(ranked)
        if not (self.tournament.is_live and plan.has_more_after(self.rounds)):
            return set()
        if plan.knockout:
            return set(still_in(plan, ranked, self.rounds))
        final_is_next = len(self.rounds) >= plan.rounds and not playing
        return set(ranked[: plan.sizes.usual] if final_is_next else ranked)


_records: Memo[Record] = Memo(32)


def record_of(tournament: Tournament) -> Record:
    known = _records.get(tournament.id)
    if not (known and _still_serves(known, tournament)):
        _records.put(tournament.id, known := Record(tournament))
    return known


def _still_serves(record: Record, tournament: Tournament) -> bool:
    age, old = time.monotonic() - record.read_at, record.tournament
    if old.revision == tournament.revision:
        if age < timing.NAMES_KEPT_SECONDS:
            return True
        record.read_at = time.monotonic()
        return record.entrants == _entrants_of(tournament)
    # The tables of a large round end several times a second, and standings are slow to work out.
    same_round = old.round_number == tournament.round_number
    playing = same_round and old.phase == tournament.phase == Phase.PLAYING
    return playing and len(record.entrants) > LARGE_FIELD and age < timing.LARGE_RECORD_KEPT_SECONDS


def _entrants_of(tournament: Tournament) -> dict[int, Entrant]:
    rows = Player.objects.filter(tournament=tournament).order_by("entry_id", "pk")
    columns = ("entry", "entry__state", "entry__ready", "person", "person__display_name")
    entrants, namesakes = {}, Counter[str]()
    for (id, state, ready), team in groupby(
        rows.values_list(*columns, "person__avatar"), lambda row: row[:3]
    ):
        people = [row[3:] for row in team]
        named = [(name, avatar) for _pk, name, avatar in people if name]  # erased people have none
        name, avatar = " & ".join(name for name, _avatar in named), named[0][1] if named else ""
        namesakes[name] += 1
        if name and namesakes[name] > 1:
            name += f"\xa0{namesakes[name]}"
        pks, names = tuple(row[0] for row in people), tuple(name for name, _avatar in named)
        entrants[id] = Entrant(id, name, avatar, state, ready, pks, names)
    return entrants


def hidden_in(tournament: Tournament, reach: Reach) -> frozenset[int]:
    """Those of its people whom that reach does not show."""
    players = Player.objects.filter(tournament=tournament).values("person")
    named = players.order_by().union(tournament.acts.order_by().values("by"))
    hidden = User.objects.hidden_from(AnonymousUser(), reach).filter(pk__in=named)
    return frozenset(hidden.values_list("pk", flat=True))


class Names:
    """Entrants as one viewer may know them. A child whose group has closed since is "Someone"."""

    def __init__(
        self, record: Record, viewer: Viewer, hidden: frozenset[int] | None = None
    ) -> None:
        """`hidden` is `hidden_in` for the viewer's reach, if that is already known."""
        if hidden is None:
            hidden = hidden_in(record.tournament, Reach.of(viewer))
        self._entrants = record.entrants
        self._hidden = hidden - {viewer.pk} if viewer.pk in hidden else hidden
        self.audience = self._hidden, get_language()  # all who share it read the same names

    def __call__(self, entry_id: int | None) -> Entrant:
        if entry_id is None:
            return Entrant(None, _("Bot"), "🤖")
        entrant = self._entrants.get(entry_id, Entrant(entry_id, "", ""))
        if entrant.name and self._hidden.isdisjoint(entrant.people):
            return entrant
        return replace(entrant, name=_("Someone"), avatar="👤", names=())

    def of_organiser(self, person: User | None) -> str:
        known = person and person.pk not in self._hidden and person.display_name
        return known or _("The organiser")

    def of(self, entry_ids: Sequence[int | None]) -> tuple[Entrant, ...]:
        return tuple(map(self, entry_ids))
