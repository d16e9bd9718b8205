"""What fits in the minutes that an organiser has."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.tables import timing as tables
from games.tables.game_app import Length
from games.tournaments import timing
from games.tournaments.formats import largest_knockout
from games.tournaments.models import MAX_ENTRANTS, MAX_ROUNDS
from games.tournaments.pairing import Sizes

ENOUGH_ROUNDS = 3  # with time for more than these, a longer game is the better use of it
MOST_PROPOSALS = 4


@dataclass(frozen=True, slots=True)
class Estimate:
    """How long a tournament would last with the organiser's own answers."""

    rounds: int
    minutes: int
    too_long: bool
    players: int | None = None  # for a knockout, whose rounds depend on them


@dataclass(frozen=True, slots=True)
class Proposal:
    length: Length
    table_size: int
    rounds: int  # not counting a final table
    minutes: int  # in all
    players: int  # the most that a knockout of that many rounds takes
    round_minutes: int | None = None  # a limit, if not even one whole round fits

    @property
    def answers(self) -> dict[str, object]:
        return {**self.length.answers, "table_size": self.table_size, "round_count": self.rounds}

    @property
    def answers_as_json(self) -> str:
        limit = {"round_minutes": self.round_minutes} if self.round_minutes else {}
        return json.dumps(self.answers | limit)


def round_seconds(length: Length, match_length: int, limit: int | None = None) -> float:
    """How long a round lasts. `limit` is in minutes."""
    seconds = match_length * length.seconds + (match_length - 1) * tables.BETWEEN_GAMES_SECONDS
    return min(seconds, 60 * limit) if limit else seconds


def minutes_for(rounds: int, seconds: float) -> int:
    rests = (rounds - 1) * timing.SECONDS_BETWEEN_ROUNDS
    return round((timing.SECONDS_TO_ARRIVE + rounds * seconds + rests) / 60)


def proposals(
    lengths: Mapping[int, Sequence[Length]], minutes: int, match_length: int, final_table: bool
) -> list[Proposal]:
    """The plans that fit in `minutes`, the recommended one first.

    `lengths` are by table size, the preferred one first. The others serve to fit enough rounds.
    """
    usual, *smaller = (
        _fitting(each, size, minutes, match_length, final_table) for size, each in lengths.items()
    )
    fitting = [plan for plans in (usual, *smaller) for plan in plans]
    if not usual:
        size, (shortest, *_longer) = next(iter(lengths.items()))
        available = minutes * 60 - timing.SECONDS_TO_ARRIVE
        rests = timing.SECONDS_BETWEEN_ROUNDS * final_table
        limit = max(1, (available - rests) // (60 * (1 + final_table)))
        usual = [Proposal(shortest, size, 1, minutes, size, limit)]
    # Of equals, the first is taken: the larger table, then the longer game.
    best = max(
        fitting or usual, key=lambda p: (min(p.rounds, ENOUGH_ROUNDS), not p.length.too_brief)
    )
    nearest = sorted(usual, key=lambda plan: abs(plan.rounds - best.rounds))
    others = [plan for plan in nearest if plan != best][: MOST_PROPOSALS - 1]
    return [best, *sorted(others, key=lambda plan: -plan.rounds)]


def _fitting(
    lengths: Sequence[Length], table_size: int, minutes: int, match_length: int, final_table: bool
) -> list[Proposal]:
    """For each number of rounds that can fit, the longest game. The longest of all is first."""
    rest, available = timing.SECONDS_BETWEEN_ROUNDS, minutes * 60 - timing.SECONDS_TO_ARRIVE
    by_rounds: dict[int, Proposal] = {}
    for length in reversed(lengths):
        playing = round_seconds(length, match_length)
        rounds = min(int((available + rest) // (playing + rest)), MAX_ROUNDS)
        if rounds > final_table and rounds not in by_rounds:
            players = min(largest_knockout(rounds, Sizes(table_size, 1, table_size)), MAX_ENTRANTS)
            total = minutes_for(rounds, playing)
            by_rounds[rounds] = Proposal(length, table_size, rounds - final_table, total, players)
    return list(by_rounds.values())
