"""A checksum of all that home pages list, by person and by group, so as to know whose have changed.

It decides nothing about who sees what. A sum that changes only has the lists read again.
"""

from collections import Counter, defaultdict
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple
from zlib import crc32

from django.contrib.auth.models import AnonymousUser
from django.db.models import (
    BooleanField,
    Case,
    Count,
    ExpressionWrapper,
    Max,
    Q,
    QuerySet,
    Sum,
    When,
)
from django.utils import timezone

from accounts.models import Reach, User, Viewer
from games.learning.week.banners import set_for_groups
from games.tables.models import ATTENDED, OPEN, Seat, Table
from games.tables.turns import AWAITED
from games.tournaments.models import Access, Player, Tournament

_ASLEEP_AFTER = timedelta(minutes=10)  # with no move at an unhurried table
_OF_A_TABLE = ("status", "interlude", "paused", "terms", "group__name", "group__closed")
_OF_A_SEAT = ("level", "replaced", "user__display_name", "user__avatar", "teammates__display_name")
_MOVER = Case(When(table__unhurried=True, then="table__to_move"))  # no other table's line names it
_OF_A_TOURNAMENT = ("name", "phase", "paused_at", "starts_at", "format", "round_count")


class Index:
    """Under `None` is what belongs to no group and is open to anyone."""

    def __init__(self) -> None:
        self._own = Counter[int | None]()
        self._tables, self._tournaments = Counter[str | None](), Counter[str | None]()
        self._set = {group: _checksum(what) for group, what in set_for_groups().items()}
        self._add_tables()
        self._add_tournaments()

    def of_tables(self, reach: Reach) -> int:
        """For the tables that are shown to anyone with that reach."""
        return _checksum(reach, [self._tables[group] for group in _places(reach)])

    def of_banners(self, reach: Reach) -> dict[str, int]:
        """By group, for those that have a deck of the week or a revision."""
        return {group: self._set[group] for group in reach.groups if group in self._set}

    def of_own(self, viewer: Viewer, reach: Reach) -> int:
        """For the viewer's own games, and for tournaments."""
        tournaments = [self._tournaments[group] for group in _places(reach)]
        return _checksum(reach, viewer.pk, viewer.pk and self._own[viewer.pk], tournaments)

    def stamp(self, viewer: Viewer, reach: Reach) -> str:
        """Of what is open now. Makes no query."""
        own = _checksum(self.of_own(viewer, reach), self.of_banners(reach))
        return f"{own:x}-{self.of_tables(reach):x}"

    def _add_tables(self) -> None:
        """Sleeping tables can be thousands, so their sums are kept while none of them changes."""
        before = timezone.now().replace(second=0, microsecond=0) - _ASLEEP_AFTER
        sleeping = Table.objects.open().filter(unhurried=True, changed_at__lt=before)
        state = sleeping.aggregate(count=Count("*"), sum=Sum("revision"), last=Max("changed_at"))
        parts = [_sums(Seat.objects.filter(ATTENDED).exclude(_asleep(before)))]
        parts += [_sleeping_sums(before, *state.values())] if state["count"] else []
        seated = defaultdict[str | None, set[int | None]](set)
        for part in parts:
            self._own.update(part.own)
            self._tables.update(part.tables)
            for group, people in part.seated.items():
                seated[group] |= people
        if seated:  # a table is hidden once the group of one of its players closes
            hidden = set(User.objects.hidden_from(AnonymousUser()).values_list("pk", flat=True))
            for group, people in seated.items():
                self._tables[group] += _checksum(sorted(hidden & people))

    def _add_tournaments(self) -> None:
        checksums = {}
        for row in Tournament.objects.live().values_list(
            "pk", "group", "access", "organiser", *_OF_A_TOURNAMENT
        ):
            pk, group, access, organiser = row[:4]
            checksums[pk] = checksum = _checksum(row)
            self._own[organiser] += checksum
            if group or access == Access.ANYONE:
                self._tournaments[group] += checksum
        players = Player.objects.filter(tournament__in=checksums).order_by()
        for person, pk in players.values_list("person", "tournament"):
            self._own[person] += checksums[pk]


class _Sums(NamedTuple):
    own: Counter[int | None]  # by person
    tables: Counter[str | None]  # by group
    seated: defaultdict[str | None, set[int | None]]  # at listed tables, by group


def _sums(attended: QuerySet[Seat]) -> _Sums:
    rows = (
        attended.annotate(awaited=ExpressionWrapper(AWAITED, BooleanField()), mover=_MOVER)
        .order_by("table", "number", "teammates")
        .values_list(
            *("table", "table__group", "table__public", "awaited", "mover", "device_owner"),
            *("called", "user", "teammates"),
            *(f"table__{name}" for name in _OF_A_TABLE),
            *_OF_A_SEAT,
        )
    )
    sums = _Sums(Counter(), Counter(), defaultdict(set))
    for (table, group, public), found in groupby(rows, itemgetter(0, 1, 2)):
        whole = list(found)
        turns, seats = [row[3:6] for row in whole], [row[6:] for row in whole]
        checksum = _checksum(table, public, [seat[1:] for seat in seats])
        if group or public:
            sums.tables[group] += checksum
            sums.seated[group].update(person for seat in seats for person in seat[1:3])
        # Whose turn it is counts for those who sit there, so a move changes nobody else's page.
        for (awaited, mover, owner), (called, *people) in zip(turns, seats, strict=True):
            own = _checksum(checksum, called, awaited, mover)
            for person in (owner, *people[:2]):
                sums.own[person] += own
    return sums


def _asleep(before: datetime) -> Q:
    return Q(table__status__in=OPEN, table__unhurried=True, table__changed_at__lt=before)


@lru_cache(maxsize=1)
def _sleeping_sums(before: datetime, *state: object) -> _Sums:
    """`before` moves each minute, which catches what no revision counts, such as a new name."""
    return _sums(Seat.objects.filter(_asleep(before)))


def _places(reach: Reach) -> tuple[str | None, ...]:
    return reach.groups if reach.sheltered else (None, *reach.groups)


def _checksum(*values: object) -> int:
    """The same in every process, unlike `hash`."""
    return crc32(repr(values).encode())
