"""What fits in the minutes that an organiser has."""

import json
from dataclasses import dataclass

from games.tables import timing as tables
from games.tables.game_app import GameApp, Length
from games.tournaments import timing
from games.tournaments.formats import largest_knockout
from games.tournaments.models import MAX_ENTRANTS, MAX_ROUNDS
from games.tournaments.pairing import Sizes

ENOUGH_ROUNDS = 3  # with time for more than these, a longer game is the better use of it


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
    rounds: int  # not counting a final table
    minutes: int  # in all
    players: int  # the most that a knockout of that many rounds takes
    round_minutes: int | None = None  # a limit, if not even one whole round fits

    @property
    def answers(self) -> dict[str, object]:
        return {**self.length.answers, "round_count": self.rounds}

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
    game_app: GameApp, minutes: int, table_size: int, match_length: int, final_table: bool = False
) -> list[Proposal]:
    """The plans that fit in `minutes`, the recommended one first."""
    rest, lengths = timing.SECONDS_BETWEEN_ROUNDS, game_app.lengths(table_size)
    available = minutes * 60 - timing.SECONDS_TO_ARRIVE
    fitting = []
    for length in lengths:
        playing = round_seconds(length, match_length)
        rounds = min(int((available + rest) // (playing + rest)), MAX_ROUNDS)
        if rounds > final_table:
            players = min(largest_knockout(rounds, Sizes(table_size, 1, table_size)), MAX_ENTRANTS)
            fitting.append(
                Proposal(length, rounds - final_table, minutes_for(rounds, playing), players)
            )
    if not fitting:
        limit = max(1, (available - rest * final_table) // (60 * (1 + final_table)))
        return [Proposal(lengths[0], 1, minutes, table_size, limit)]
    best = next((p for p in reversed(fitting) if p.rounds >= ENOUGH_ROUNDS), fitting[0])
    return [best, *(proposal for proposal in fitting if proposal != best)]
