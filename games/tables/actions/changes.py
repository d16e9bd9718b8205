"""What all actions share: the lock, the deadline, and announcing after the commit."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from celery import current_app
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from kombu.exceptions import OperationalError

from accounts.live.consumers import person_group
from accounts.live.fanout import PAGE_CHANGED, broadcast
from accounts.models import User, Viewer
from games.rules.entries import Json
from games.tables import timing
from games.tables.models import Interlude, Seat, Status, Table
from games.tables.refusals import Forbidden, Refusal
from games.tables.signals import play_ended
from games.tables.storage.statements import CHANGED_BY_A_MOVE, update
from games.tables.turns import turns_group

LOBBY_GROUP = "lobby"

logger = logging.getLogger(__name__)


def table_group(table_id: str) -> str:
    return f"table.{table_id}"


def _lock(table_id: str) -> Table:
    """Leaves the primary key unlocked: the next game's row refers to it, and could not commit."""
    return Table.objects.select_for_update(no_key=True).get(pk=table_id)


@contextmanager
def locked(table_id: str) -> Iterator[Table]:
    """Reads and locks a table, in a transaction that lasts as long as the block."""
    with transaction.atomic():
        yield _lock(table_id)


@contextmanager
def locked_match(table_id: str, *, rematches: bool = False) -> Iterator[Table]:
    """Locks a match's latest table, following any that is dealt while we wait for a lock."""
    following: str | None = table_id
    later = Table.objects.all() if rematches else Table.objects.filter(match_game__gt=1)
    with transaction.atomic():
        while following:
            table = _lock(following)
            following = later.filter(previous=table).values_list("pk", flat=True).first()
        yield table


def own_seat(table: Table, viewer: Viewer) -> Seat:
    seat = table.seat_of(viewer)
    if seat and seat.user:
        # The seat's own rows, since a socket's viewer is as old as the socket.
        people = [seat.user] if seat.user == viewer else seat.people
        if any(person == viewer and person.is_active for person in people):
            return seat
    raise Forbidden(_("You have no seat at this table."))


def held_seats(table: Table, viewer: Viewer) -> list[Seat]:
    own_seat(table, viewer)
    return table.seats_held_by(viewer)


def require_host(table: Table, person: User) -> None:
    if not table.may_arrange(own_seat(table, person)):
        raise Forbidden(_("Only the host can do that."))


def seat_numbered(table: Table, number: int) -> Seat:
    if not 0 <= number < len(table.seating):
        raise Refusal(_("This table has no such seat."))
    return table.seating[number]


def require_status(table: Table, status: Status) -> None:
    if table.status != status:
        reasons = {
            Status.WAITING: _("The game has not started yet."),
            Status.PLAYING: _("The game has already started."),
            Status.FINISHED: _("The game is over."),
            Status.ABANDONED: _("This table is closed."),
        }
        raise Refusal(reasons[Status(table.status)])


def start_waiting(table: Table, reading_seconds: float = 0) -> None:
    """Sets how long the seat to move is waited for, and has the worker come back then."""
    if table.interlude and not table.paused:
        if table.deadline is None:
            _set_deadline(table, timing.RESUMED_INTERLUDE_SECONDS)
        return
    if table.status != Status.PLAYING or table.paused or table.to_move is None:
        table.deadline = None
        return
    table.turn_began = timezone.now() + timedelta(seconds=reading_seconds)
    mover = table.seating[table.to_move]
    if mover.played_by_bot:
        reading = timing.BOT_PATIENCE[table.pace] * reading_seconds
        seconds = timing.BOT_SECONDS[table.pace]
        if all(seat.out for seat in table.seating if seat.user_id):
            seconds = min(seconds, timing.BOT_SECONDS_AMONG_BOTS)
        _set_deadline(table, seconds + reading)
    elif table.unhurried:
        table.deadline = None
    else:
        owner = mover.device_owner_id or mover.user_id
        if not mover.uncovered and any(seat.device_owner_id == owner for seat in table.seating):
            table.turn_began += timing.HANDING_OVER
        # A countdown sits in the worker's memory, and few clocks run out: the sweep sees to them.
        wait = timedelta(seconds=table.clock) if table.clock else timing.IDLE_AFTER
        table.deadline = table.turn_began + wait


def begin_interlude(table: Table, interlude: Interlude, seconds: float) -> None:
    table.interlude = interlude
    table.seats.exclude(user=None).update(ready=False, uncovered=False)  # all look together
    _set_deadline(table, seconds)


def _set_deadline(table: Table, wait: float) -> None:
    wait = 0 if table.left_to_bots else wait  # pauses are for people to follow the game
    table.deadline = timezone.now() + timedelta(seconds=wait)
    transaction.on_commit(lambda: call_worker(table.id, table.version, wait), robust=True)


def call_worker(table_id: str, version: int, wait: float) -> None:
    send_task("games.tables.tasks.advance", (table_id, version), wait)


def send_task(name: str, arguments: tuple[object, ...], wait: float) -> None:
    """Queues a task without retrying. Only for tasks that a sweep would send again."""
    countdown = wait if wait > 0 else None
    try:
        current_app.send_task(name, arguments, countdown=countdown, ignore_result=True, retry=False)
    except OperationalError:
        logger.warning("The broker is down: %s is left to the sweep.", name)


def publish(
    table: Table, move: Json | None = None, *, lobby: bool = False, activity: bool = True
) -> Json:
    """Saves a change, and tells the pages once it is committed. Returns what they are told.

    With `move`, they have all that they need. Otherwise they read the table again.
    Only `activity` puts off closing a forgotten table, and only a move an unhurried game.
    """
    table.revision += 1
    if activity and not (table.unhurried and table.status == Status.PLAYING):
        table.changed_at = timezone.now()
    if move:
        update(table, *CHANGED_BY_A_MOVE)
    else:
        table.save()
    news = {"type": "table.changed", "revision": table.revision, "move": move}
    announce(table_group(table.id), news)
    if table.unhurried and not lobby:
        for person_id in {seat.user_id for seat in table.seating if seat.user_id}:
            notify_pages(turns_group(person_id))
    if lobby:
        notify_pages(LOBBY_GROUP)
        if table.match_game == 1 and (previous_id := table.previous_id):
            # Afterwards, since a table is locked before its rematch and never after.
            transaction.on_commit(lambda: _show_rematch(previous_id), robust=True)
    if table.is_managed and not table.is_under_way:
        transaction.on_commit(lambda: play_ended.send_robust(Table, table_id=table.id))
    return news


def _show_rematch(table_id: str) -> None:
    """Refreshes a game's last screen, which shows the state of its rematch."""
    with locked(table_id) as table:
        publish(table, activity=False)


def publish_clocks(table: Table) -> None:
    """Publishes new deadlines in the news itself: after an outage, all pages would query."""
    table.revision += 1
    table.save(update_fields=["revision", "deadline", "turn_began"])
    clocks = [moment and moment.timestamp() for moment in (table.deadline, table.stops_at)]
    news = {"type": "table.changed", "revision": table.revision, "move": None, "clocks": clocks}
    announce(table_group(table.id), news)


def notify_pages(group: str) -> None:
    """Tells a group's pages to look for changes, after the commit."""
    announce(group, {"type": PAGE_CHANGED})


def call_to_seat(table: Table, people: Iterable[User]) -> None:
    """Sends these people's open pages to the table, after the commit."""
    for person in people:
        announce(person_group(person), {"type": "table.call", "table": table.id})


def announce(group: str, news: Json) -> None:
    """Sends news after the commit."""
    transaction.on_commit(lambda: broadcast(group, news), robust=True)


def close(table: Table) -> None:
    table.status, table.to_move, table.deadline = Status.ABANDONED, None, None
    table.interlude, table.held_at = "", None
    publish(table, lobby=True)
