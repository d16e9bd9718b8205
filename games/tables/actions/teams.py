"""Keeping a seat's team in step with the people who are logged in at its device.

A waiting seat changes at once. A game under way stays its players', and `Seat.next_team` says who
is dealt the next one. A tournament decides for its own tables.
"""

import hashlib
from collections.abc import Collection, Sequence

from accounts.groups.teams import MAX_TEAM
from accounts.models import User
from games.tables.actions.changes import locked, publish
from games.tables.actions.seating import next_teams, set_team, stand_up, start_or_wait
from games.tables.admission import require_admitted
from games.tables.models import Seat, Status, Table
from games.tables.refusals import Refusal

PROGRAM = "program"  # as a seat's `browser`: it is played through the API


def browser_of(session_key: str) -> str:
    """A session's id for `Seat.browser`. Only the browser that holds a seat can give it up."""
    return hashlib.sha256(session_key.encode()).hexdigest()[:16]


def hold_from(table: Table, browser: str, team: Sequence[User]) -> bool:
    """Notes which browser a seat is played on, and with whom. Says whether the table changed."""
    seat = table.seat_of(team[0])
    if not seat or seat.browser == browser or seat.device_owner_id or not _can_change(table):
        return False
    with locked(table.id) as table:
        table.seats.filter(pk=seat.pk).update(browser=browser)
        return change_players(table, (), team, [browser])


def change_players(
    table: Table, before: Collection[User], after: Sequence[User], browsers: Collection[str]
) -> bool:
    """Updates the seats of a locked table once `after` have replaced `before` on those browsers.

    A seat goes on if one of its people stays, and is given up otherwise.
    """
    if not _can_change(table):
        return False
    _take_over_device(table, before, after, browsers)
    old = dict(zip(table.seating, next_teams(table), strict=True))
    teams, leaving = dict(old), {*before} - {*after}
    own = [
        seat
        for seat in dict.fromkeys(map(table.seat_of, [*after, *before]))
        if seat and not seat.device_owner_id and seat.browser in ("", *browsers)
    ]
    elsewhere = {person for seat, team in old.items() if seat not in own for person in team}
    coming = [
        person
        for person in after
        if person not in elsewhere
        and (table.seat_of(person) in own or not (table.seat_of(person) or _refused(table, person)))
    ]
    for seat in own:
        first = seat == own[0] and {*seat.people} & {*after}  # a device has one seat of its own
        others = (p for p in old[seat] if p not in leaving and p not in coming)
        team = [*(coming if first else ()), *others][:MAX_TEAM]
        holder = next((person for person in team if person in seat.people), None)
        teams[seat] = team if holder else []
        for beside in (other for other in table.seating if other.device_owner in seat.people):
            teams[beside] = beside.people if holder and beside.user not in leaving else []
            if holder and beside.device_owner in before:
                beside.device_owner = holder
                beside.save(update_fields=["device_owner"])
    if before:  # that session may be over
        table.seats.filter(pk__in=[seat.pk for seat in own]).update(browser="")
    if changed := {seat: team for seat, team in teams.items() if {*team} != {*old[seat]}}:
        _apply(table, changed)
    return bool(changed)


def _take_over_device(
    table: Table, before: Collection[User], after: Sequence[User], browsers: Collection[str]
) -> None:
    """If the device's own players all go, whoever stays at another of its seats now holds it."""
    for seat in filter(None, map(table.seat_of, after)):
        holder = next((s for s in table.teams() if seat.device_owner in s.people), None)
        leaves = holder and seat.device_owner in before and not {*holder.people} & {*after}
        if holder and leaves and holder.browser in ("", *browsers):
            for beside in [other for other in table.seating if other.device_owner in holder.people]:
                beside.device_owner, beside.browser = None if beside == seat else seat.user, ""
                beside.save(update_fields=["device_owner", "browser"])


def _can_change(table: Table) -> bool:
    """An unhurried match keeps its teams: its next game is dealt with nobody at the device."""
    return not table.is_managed and table.is_attended and not (table.unhurried and table.version)


def _refused(table: Table, person: User) -> bool:
    try:
        require_admitted(table, [person])
    except Refusal:
        return True
    return False


def _apply(table: Table, teams: dict[Seat, list[User]]) -> None:
    if table.status != Status.WAITING:
        for seat, team in teams.items():
            seat.next_team = [person.pk for person in team]
            seat.ready &= bool(team)
            seat.save(update_fields=["next_team", "ready"])
        publish(table)
        return
    for seat, team in teams.items():
        if team:
            set_team(table, seat, team)
    for seat, team in teams.items():
        if not team and seat in table.seating:  # or it went with its device owner's
            stand_up(table, seat)
    if table.status == Status.WAITING:
        start_or_wait(table)
