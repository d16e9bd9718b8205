"""Coming and going during a game, so that nobody's absence leaves it stuck."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.tables.actions.changes import (
    locked,
    own_seat,
    publish,
    require_status,
    seat_numbered,
    start_waiting,
)
from games.tables.actions.interludes import go_on_or_wait
from games.tables.actions.seating import stand_up
from games.tables.models import ATTENDED, Presence, Seat, Status, Table
from games.tables.refusals import Refusal


def check_in(table_id: str, person: User) -> None:
    """Notes that a page of `person` is open on this table."""
    seats = Seat.objects.filter(ATTENDED, table=table_id, user=person)
    if seats.exclude(presence=Presence.AWAY).update(seen_at=timezone.now()) or not seats.exists():
        return
    with locked(table_id) as table:
        if seats.update(seen_at=timezone.now(), presence=Presence.HERE):
            if table.deadline is None:
                start_waiting(table)
            publish(table)


def leave(table_id: str, person: User) -> None:
    with locked(table_id) as table:
        seat = own_seat(table, person)
        if table.status == Status.WAITING:
            stand_up(table, seat)
        elif table.status == Status.PLAYING and not seat.out:
            seat.forfeited = table.rated
            seat.save(update_fields=["forfeited"])
            _set_replaced(table, seat, True)
        elif table.status == Status.PLAYING or table.interlude:
            # No bot is needed in this game, so there is no penalty in it.
            seat.gone, seat.ready = True, False
            seat.save(update_fields=["gone", "ready"])
            go_on_or_wait(table)
        elif table.status == Status.FINISHED and not table.is_last_game:
            leave(table.rematch.id, person)  # the next game was dealt just before the tap


def take_seat_back(table_id: str, person: User) -> None:
    with locked(table_id) as table:
        seat = own_seat(table, person)
        require_status(table, Status.PLAYING)
        _set_replaced(table, seat, False)


def hand_to_bot(table_id: str, person: User, number: int) -> None:
    with locked(table_id) as table:
        own_seat(table, person)
        require_status(table, Status.PLAYING)
        seat = seat_numbered(table, number)
        if seat.played_by_bot:
            return
        if not may_be_replaced(table, seat):
            raise Refusal(_("This player still has time to play."))
        _set_replaced(table, seat, True)


def may_be_replaced(table: Table, seat: Seat) -> bool:
    """A clock does this by itself, and a pause is there to let people go."""
    return seat.absent and not table.clock and not table.paused


def pause(table_id: str, person: User, paused: bool) -> None:
    with locked(table_id) as table:
        seat = own_seat(table, person)
        require_status(table, Status.PLAYING)
        if paused and seat.replaced:
            raise Refusal(_("A bot is playing for you. Take your seat back first."))
        if table.public:
            raise Refusal(_("Only a private table can be paused."))
        if table.paused != paused:
            table.paused = paused
            table.seats.filter(presence=Presence.IDLE).update(presence=Presence.HERE)
            start_waiting(table)
            go_on_or_wait(table, lobby=True)


def _set_replaced(table: Table, seat: Seat, replaced: bool) -> None:
    if seat.replaced == replaced and not seat.gone:
        return
    seat.replaced, seat.gone, seat.missed_clocks = replaced, False, 0
    if not replaced:
        seat.presence, seat.seen_at = Presence.HERE, timezone.now()
    seat.save()
    if seat.number == table.to_move and not table.interlude:
        began = table.turn_began
        start_waiting(table)
        if table.clock and table.deadline and began:
            # Going and coming back does not wind the clock up again.
            table.turn_began = began
            table.deadline = min(table.deadline, began + timedelta(seconds=table.clock))
    go_on_or_wait(table, lobby=True)
