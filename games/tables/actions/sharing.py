"""Several seats on one device, of which only one shows its cards at a time."""

from contextlib import suppress

from django.utils.translation import gettext as _

from accounts.actions import admit_guest
from accounts.models import User
from games.tables.actions.changes import held_seats, locked, own_seat, publish, require_status
from games.tables.actions.seating import require_room, reseat, start_or_wait
from games.tables.admission import cannot_play, in_reach
from games.tables.models import Seat, Status, Table
from games.tables.refusals import Refusal


def require_shareable(table: Table, owner: User) -> None:
    if own_seat(table, owner).device_owner_id:
        raise Refusal(_("Your own seat is on someone else’s device."))
    require_room(table)
    if table.rated:
        raise Refusal(_("In a rated game, each seat has its own device."))


def seat_beside(table_id: str, owner: User, person: User) -> None:
    """Seats `person` on `owner`'s device, which the caller has checked they may do.

    A teammate leaves the team.
    """
    with locked(table_id) as table:
        require_shareable(table, owner)
        own, taken = own_seat(table, owner), table.seat_of(person)
        if taken and (taken != own or person in (own.user, owner)):
            raise Refusal(_("%(name)s already has a seat.") % {"name": person.display_name})
        if not in_reach(table, person):
            raise cannot_play(person)
        own.teammates.remove(person)
        _seat_on_device(table, owner, person)


def seat_guest_beside(table_id: str, owner: User, nickname: str, avatar: str) -> None:
    with locked(table_id) as table:
        require_shareable(table, owner)
        _seat_on_device(table, owner, admit_guest(nickname, avatar))


def _seat_on_device(table: Table, owner: User, person: User) -> None:
    ready = own_seat(table, owner).ready
    reseat(table, table.free_seats[0], Seat(user=person, device_owner=owner, ready=ready))
    start_or_wait(table)


def show_cards(table_id: str, owner: User, number: int | None) -> None:
    """Uncovers the seat that is to move, or covers all with `None`."""
    with locked(table_id) as table:
        held = [seat.number for seat in held_seats(table, owner)]
        require_status(table, Status.PLAYING)
        if number is not None and (
            number not in held or number != table.to_move or table.interlude
        ):
            raise Refusal(_("It is not your turn."))
        seats = table.seats.filter(number__in=held)
        seats.update(uncovered=False)
        if number is not None:
            # What was read while the hands were covered may have been read by someone else.
            seats.filter(number=number).update(uncovered=True, caught_up=0)
        publish(table)


def cover_again(table: Table, owner: User) -> bool:
    """Hides a shared device's hands when its page loads. Says whether one was on show."""
    held = table.seats_held_by(owner)
    if table.status != Status.PLAYING or len(held) < 2 or not any(seat.uncovered for seat in held):
        return False
    with suppress(Refusal):  # the game has just ended
        show_cards(table.id, owner, None)
    return True
