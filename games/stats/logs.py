"""What each seat did in a game, read from its log."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db import Error

from games.rules.entries import Json, Seat
from games.rules.history import read_line
from games.tables.game_app import Setup, game_apps
from games.tables.game_app.figures import Moment
from games.tables.models import Chooser, Move, Table

logger = logging.getLogger(__name__)


class SeatCounts(NamedTuple):
    counts: dict[str, int]
    families: list[str]
    moved: bool  # in person


def read_logs(table_ids: Sequence[str]) -> dict[str, dict[Seat, SeatCounts]]:
    """By table and seat. A log that does not replay is left out: its result still counts."""
    logs = defaultdict[str, list[tuple[Json, str]]](list)
    moves = Move.objects.filter(table__in=table_ids).order_by("table_id", "number")
    for table_id, line, chooser in moves.values_list("table", "entry", "chosen_by"):
        logs[table_id].append((line, chooser))
    counts = {}
    for table in Table.objects.filter(pk__in=list(logs)):
        try:
            counts[table.id] = _count_seats(table, logs[table.id])
        except Error:  # the database's, which is no fault of the log: try again later
            raise
        except Exception as error:  # whatever is wrong with one log, the next must be counted
            logger.warning("The log of table %s does not replay: %r", table.id, error)
    return counts


def _count_seats(table: Table, log: Sequence[tuple[Json, str]]) -> dict[Seat, SeatCounts]:
    game_app, setup = game_apps()[table.game], Setup.of(table)
    game = table.first_position()
    moments: dict[Seat, list[Moment]] = {seat: [] for seat in range(table.players)}
    # A person is credited with nothing that happens while a bot's move is their seat's latest.
    choosers: dict[Seat | None, str] = dict.fromkeys(moments, Chooser.PERSON)
    ends = dict.fromkeys(moments, game)
    for line, chooser in log:
        mover, entry = read_line(game, line)
        game, events = game.play(mover, entry)
        choosers[mover] = chooser
        for seat, seen in moments.items():
            if choosers[seat] != Chooser.BOT:
                chosen, ends[seat] = choosers[seat] == Chooser.PERSON, game
                seen += (Moment(event.public, chosen) for event in events)
    moved = {line["seat"] for line, chooser in log if chooser == Chooser.PERSON}
    return {
        seat: SeatCounts(
            game_app.count(seen, seat, ends[seat]),
            game_app.families_laid(seen, seat, setup),
            seat in moved,
        )
        for seat, seen in moments.items()
    }
