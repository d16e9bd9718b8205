"""The mixed schedule: every round at once, for a field that does not change."""

from collections.abc import Iterator
from functools import lru_cache
from math import comb

from games.tournaments.pairing.constructions import lines, round_robin
from games.tournaments.pairing.first_seats import with_even_first_seats
from games.tournaments.pairing.history import History
from games.tournaments.pairing.holes import unevenness, with_holes
from games.tournaments.pairing.rounds import Round, Sizes, Tables, split
from games.tournaments.pairing.starters import ever_longer
from games.tournaments.pairing.strangers import among_strangers

# In swaps looked at.
EFFORT_WITHOUT_REMATCH = 100_000  # for each round
EFFORT_WITH_REMATCHES = 300_000  # for all such rounds together

Shape = tuple[int, ...]


def mixed_schedule(players: int, sizes: Sizes, rounds: int) -> list[Round]:
    """Players count from 0. Rematches start as late as we can manage, and are then spread out."""
    return list(_schedule(players, split(players, sizes), rounds))


@lru_cache(maxsize=32)
def _schedule(players: int, shape: Shape, rounds: int) -> tuple[Round, ...]:
    if shape[0] == 2:
        planned = [_duels(players, shape, number) for number in range(rounds)]
    else:
        planned = _without_rematch(players, shape, rounds)
    if len(planned) * _pairs(shape) == comb(players, 2):
        planned *= rounds  # everybody has met once: nothing spreads rematches better
    history, schedule = History(), []
    for number in range(rounds):
        if number < len(planned):
            resting = set(range(players)).difference(*planned[number])
            schedule.append(history.seated(planned[number], min(resting, default=None)))
        else:
            effort = EFFORT_WITH_REMATCHES // (rounds - len(planned))
            schedule.append(among_strangers(range(players), shape, history, effort))
        history.add(schedule[-1])
    return tuple(with_even_first_seats(schedule, players))


def _duels(players: int, shape: Shape, number: int) -> Tables:
    """In an odd field, whoever would meet the missing player sits out, or has a table alone."""
    *tables, last = round_robin(players + players % 2, number)
    return [*tables, [player for player in last if player < players]][: len(shape)]


def _without_rematch(players: int, shape: Shape, rounds: int) -> list[Tables]:
    """As many rounds with no rematch as we can find, up to `rounds`."""
    best: list[Tables] = []
    for found in _attempts(players, shape, rounds):
        best = min(best, found, key=lambda each: (-len(each), unevenness(each)))
        if len(best) == rounds and _is_even_enough(best, players, shape):
            break
    return best


def _attempts(players: int, shape: Shape, rounds: int) -> Iterator[list[Tables]]:
    """Schedules with no rematch, by the quickest methods first."""
    size = shape[0]
    full = size * len(shape)
    holes = full - players
    # Holes cannot stand for a bye, nor for the many that a few enlarged tables would need.
    regular = sum(shape) == players and holes < size and len(shape) >= size
    built = lines(full, size, rounds + 1) if regular else []
    holed = with_holes(built, holes, rounds)
    yield holed
    found = _one_by_one(players, shape, rounds)
    yield found
    if regular and max(len(found), len(holed)) < rounds:
        for longer in ever_longer(full, size, max(len(built), len(found))):
            yield (found := with_holes(longer, holes, rounds))
            if len(found) == rounds:
                return


def _one_by_one(players: int, shape: Shape, rounds: int) -> list[Tables]:
    """Pairs each round against those before it, until one has a rematch."""
    history = History()
    found: list[Tables] = []
    while len(found) < rounds:
        played = among_strangers(range(players), shape, history, EFFORT_WITHOUT_REMATCH)
        if history.rematches(played.tables):
            break
        history.add(played)
        found.append(played.tables)
    return found


def _is_even_enough(rounds: list[Tables], players: int, shape: Shape) -> bool:
    """Whether nobody has had two smaller tables more than somebody else."""
    each, more = divmod(len(rounds) * sum(size for size in shape if size < shape[0]), players)
    return unevenness(rounds) == more * (each + 1) ** 2 + (players - more) * each**2


def _pairs(shape: Shape) -> int:
    return sum(comb(size, 2) for size in shape)
