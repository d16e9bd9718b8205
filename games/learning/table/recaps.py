"""What a seat named during a game and what it missed, for that game's last screen."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts.models import Viewer
from games.decks.faces import CardFace, FamilyFace
from games.decks.models import Family
from games.learning.models import Attempt
from games.tables.game_app import Setup, game_apps
from games.tables.models import Seat, Status, Table
from games.tables.pages.parts import Part
from games.tables.players import players_at

# After that, those who played on someone else's device are no longer beside it.
SHARED_FOR = timedelta(minutes=15)


class Tried(NamedTuple):
    family: FamilyFace
    card: CardFace
    found: bool  # in the end


@dataclass(frozen=True, slots=True)
class Recap:
    """The first try sorts a card: a later one may only repeat the answer that was just shown."""

    learnt: tuple[Tried, ...]
    missed: tuple[Tried, ...]
    collections: tuple[tuple[int, str], ...]  # to revise, the most missed first


def recap_parts(table: Table, viewer: Viewer) -> list[Part]:
    """On a shared device the page holds only names, and each player opens their own."""
    if not (seats := seats_with_recaps(table, viewer)):
        return []
    if len(seats) == 1:
        own = recap_of(table, seats[0], viewer)
        return _parts("_recap", recap=own) if own.learnt or own.missed else []
    if not table.attempts.filter(seat__in=[seat.number for seat in seats]).exists():
        return []
    players = players_at(table)  # each is listed, or the list would tell who has answered
    return _parts("_recaps", table_id=table.id, players=[players[seat.number] for seat in seats])


def _parts(template: str, **context: object) -> list[Part]:
    return [
        Part("recap-link", "learning/recap/_recap_link.html", context, "recap_link"),
        Part("recap", f"learning/recap/{template}.html", context),
    ]


def seats_with_recaps(table: Table, viewer: Viewer) -> list[Seat]:
    """Those whose recaps the viewer may open, their own first."""
    if table.status != Status.FINISHED or not Setup.of(table).quiz:
        return []
    held = table.seats_held_by(viewer)
    return held if timezone.now() - table.result.finished_at < SHARED_FOR else held[:1]


def recap_of(table: Table, seat: Seat, viewer: Viewer) -> Recap:
    faces = game_apps()[table.game].faces(Setup.of(table))
    attempts = list(
        Attempt.objects.filter(table=table, seat=seat.number).order_by("card", "number")
    )
    found = {attempt.card for attempt in attempts if attempt.right}
    learnt, missed = list[Tried](), list[Tried]()
    for attempt in attempts:
        if attempt.number == 0:
            tried = Tried(*faces[attempt.card], attempt.card in found)
            (learnt if attempt.right else missed).append(tried)
    # A revision goes to the log of whoever is logged in, and would keep them from their match.
    may_revise = seat == table.seat_of(viewer) and table.is_last_game
    collections = _collections(missed or learnt, viewer) if may_revise else ()
    return Recap(tuple(learnt), tuple(missed), collections)


def _collections(cards: list[Tried], viewer: Viewer) -> tuple[tuple[int, str], ...]:
    keys = [tried.family.key for tried in cards]
    families = Family.objects.visible_to(viewer).filter(key__in=keys).select_related("collection")
    homes = {family.key: (family.collection_id, family.collection.name) for family in families}
    counts = Counter(homes[key] for key in keys if key in homes)
    return tuple(collection for collection, _count in counts.most_common())
