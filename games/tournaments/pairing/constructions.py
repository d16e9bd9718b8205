"""Rounds with no rematch that a formula gives, for tables that are all of one size."""

from games.tournaments.pairing.fields import Field, prime_powers
from games.tournaments.pairing.rounds import Tables


def round_robin(players: int, number: int) -> Tables:
    """The last of an even number of players stays put, and the others turn in a circle."""
    circle = players - 1
    facing = [((number + i) % circle, (number - i) % circle) for i in range(1, players // 2)]
    return [*facing, (number % circle, circle)]


def lines(players: int, size: int, most: int) -> list[Tables]:
    """Up to `most` rounds. Players stand in `size` columns, and a table is a line across them.

    Lines of one slope make a round, and lines of two slopes cross once at most.
    """
    height = players // size
    if height == 1:
        return [[tuple(range(size))]]
    fields = [Field(prime, exponent) for prime, exponent in prime_powers(height)]
    if any(field.order < size for field in fields):
        return []
    rounds: list[Tables] = []
    for slope in range(min(height, most)):
        columns = [_column(fields, slope, column) for column in range(size)]
        rounds.append(list(zip(*columns, strict=True)))
    if height % size == 0 and len(rounds) < most:
        # Those in one column have not met yet: each column plays the same smaller schedule.
        starts = range(0, players, height)
        for tables in lines(height, size, most - len(rounds)):
            rounds.append([[start + p for p in table] for start in starts for table in tables])
    return rounds


def _column(fields: list[Field], slope: int, column: int) -> list[int]:
    """Whom each line meets in this column. A height has one coordinate in each field."""
    players = [column]
    for field in fields:
        slope, coordinate = divmod(slope, field.order)
        rise = field.multiply(coordinate, column)
        heights = [field.add(start, rise) for start in range(field.order)]
        players = [player * field.order + height for player in players for height in heights]
    return players
