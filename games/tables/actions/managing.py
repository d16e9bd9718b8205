"""All that a manager, such as a tournament, can do to the tables that name it in `managed_by`.

Such a table is dealt at once, and calls its players. A bot plays for whoever is absent until they
come back. Only the manager pauses or stops it. The caller has checked that it may do all this.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from itertools import zip_longest

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import User, Viewer
from games.rules.errors import RuleError
from games.tables import timing
from games.tables.actions.attendance import walk_away
from games.tables.actions.changes import (
    call_to_seat,
    close,
    locked_match,
    publish,
    start_waiting,
)
from games.tables.actions.interludes import go_on_or_wait
from games.tables.actions.outages import clocks_are_stopped
from games.tables.actions.playing import deal, finish_as_it_stands
from games.tables.actions.seating import bot_seat, lay_seats, next_teams, open_table
from games.tables.bots import STAND_IN_LEVEL
from games.tables.matches import Match, by_later_seats
from games.tables.models import Presence, Result, Seat, Status, Table
from games.tables.signals import game_finished
from games.tables.storage.histories import all_have_played
from games.tables.storage.statements import calling_table


def call_to_table(
    table: Table, teams: Sequence[Sequence[User]], namesakes: Sequence[int] = ()
) -> None:
    """Saves and deals a table whose terms are set. A team of nobody is a bot.

    `namesakes` has each team's number among those of the same name.
    """
    seats: list[Seat] = []
    for team, namesake in zip_longest(teams, namesakes):
        seat = Seat.of(team, called=True, namesake=namesake or 1)
        seats.append(seat if team else bot_seat(STAND_IN_LEVEL, seats))
    table.players = len(seats)
    open_table(table)
    lay_seats(table, seats)
    deal(table)
    call_to_seat(table, [person for team in teams for person in team])


def call_for(person: Viewer) -> str:
    """The address of a table that is calling this person to a seat, or ""."""
    table_id = calling_table(person.pk) if person.is_authenticated else None
    return reverse("table", args=[table_id]) if table_id else ""


def pause(opener_id: str) -> None:
    with locked_match(opener_id) as table:
        if table.is_under_way and not table.paused:
            table.paused, table.stops_at = True, None
            start_waiting(table)
            publish(table, lobby=True)


def resume(opener_id: str, stops_at: datetime | None) -> None:
    with locked_match(opener_id) as table:
        if table.paused:
            # Phones slept meanwhile, so everyone's absence is counted afresh.
            table.seats.update(seen_at=timezone.now())
            table.seats.filter(replaced=False, gone=False).update(presence=Presence.HERE)
            table.paused, table.stops_at = False, stops_at
            start_waiting(table)
            publish(table, lobby=True)


def postpone(managed_by: str, stops_at: datetime) -> None:
    """Moves the stop time of a manager's tables after an outage. The caller publishes it."""
    timed = Table.objects.under_way().filter(managed_by=managed_by).exclude(stops_at=None)
    timed.update(stops_at=stops_at)


def stop(opener_id: str) -> None:
    """Ranks the game as it stands, and makes it the last of its match."""
    with locked_match(opener_id) as table:
        if not table.is_under_way:
            return
        _replace_those_who_never_came(table)
        table.match_length, table.paused = table.match_game, False
        if table.status == Status.FINISHED:
            table.interlude, table.held_at, table.deadline = "", None, None
            publish(table, lobby=True)
            return
        # A game that has hardly begun adds nothing to those before it.
        if table.match_game == 1 or all_have_played(table):
            with suppress(RuleError):  # a log that does not replay is one way to be stuck
                finish_as_it_stands(table)
                return
        close(table)


def _replace_those_who_never_came(table: Table) -> None:
    """Gives their seats to bots ahead of the sweep, or they would tie with those who came."""
    called_by = timezone.now() - timing.TIME_TO_COME
    missing = [seat for seat in table.seating if seat.called and seat.seen_at < called_by]
    came = any(seat.user_id and not seat.called for seat in table.seating)  # so the wifi works
    playing = table.status == Status.PLAYING and not table.paused
    if missing and came and playing and not clocks_are_stopped():
        for seat in missing:
            walk_away(table, seat)


def call_off(opener_id: str) -> None:
    """Ends a match with no result for the game being played."""
    with locked_match(opener_id) as table:
        if table.status == Status.PLAYING:
            table.paused = False
            close(table)
        else:
            stop(table.id)


def change_team(opener_id: str, people: Sequence[User], team: Sequence[User]) -> None:
    """The later games of the match go to `team`, at the seat where any of `people` sits."""
    with locked_match(opener_id) as table:
        if not (own := next(filter(None, map(table.seat_of, people)), None)):
            return
        others = [
            person
            for seat, players in zip(table.seating, next_teams(table), strict=True)
            for person in players
            if seat != own
        ]
        own.next_team = [person.pk for person in team if person not in others] or None
        own.save(update_fields=["next_team"])


def give_to_bot(opener_id: str, person: User, for_good: bool) -> None:
    """Gives a person's seat to a bot. Unless it is `for_good`, they may take it back."""
    with locked_match(opener_id) as table:
        if table.is_under_way and (seat := table.seat_of(person)):
            seat.forfeited, seat.walked_out, seat.called = for_good, for_good, False
            walk_away(table, seat)
            go_on_or_wait(table, lobby=True)


def call_back(opener_id: str, person: User) -> None:
    """Calls back someone who was replaced for good."""
    with locked_match(opener_id) as table:
        if table.is_under_way and (seat := table.seat_of(person)) and seat.forfeited:
            seat.forfeited, seat.called, seat.presence = False, True, Presence.AWAY
            seat.walked_out = False
            seat.save()
            publish(table)
            call_to_seat(table, [person])


def overrule(opener_id: str, places: Sequence[int]) -> None:
    """Corrects the official places of a game or a match that is over, by its first game's seats."""
    with locked_match(opener_id) as table:
        if table.match_length > 1:
            rank_match(opener_id, places)
        elif Result.objects.filter(table=table).update(official_places=list(places)):
            publish(table)
            transaction.on_commit(lambda: game_finished.send_robust(Table, table_id=table.id))


def rank_match(opener_id: str, places: Sequence[int]) -> None:
    """Stores the manager's places for a match's last screen. Each game keeps its own result."""
    with locked_match(opener_id) as table:
        if table.status != Status.FINISHED or table.match_length == 1:
            return
        by_seat = by_later_seats(places, table.match_game - 1)
        if Match.up_to(table).standing().places != by_seat:
            Result.objects.filter(table=table).update(match_places=by_seat)
            publish(table)
