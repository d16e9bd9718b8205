"""Improving one round by swapping players between its tables: a tabu search."""

from collections.abc import Callable, Mapping
from random import Random

from games.tournaments.pairing.history import History, at_smaller_tables
from games.tournaments.pairing.rounds import Tables

# What the search weighs. A format's own distances go from 0 to FARTHEST.
FARTHEST = 10_000
SMALLER_AGAIN = 1_000
REMATCH = 10**9

EFFORT = 400_000  # swaps looked at
PATIENCE = 150  # steps without progress


def rearranged(
    tables: Tables,
    history: History,
    *,
    distances: Callable[[int], list[int]] | None = None,
    tiers: Mapping[int, int] | None = None,
    effort: int = EFFORT,
) -> list[list[int]]:
    """Tables of the same sizes, with fewer rematches and the smaller ones shared more fairly.

    `distances(table)` says how much out of place each player would be there, in the order in
    which `tables` lists them. With `tiers`, only players of one tier change places.
    """
    if len(tables) == 1:
        return [list(tables[0])]
    seating = _Seating(tables, history, distances, tiers)
    source, everyone = Random(0), range(len(seating.players))
    best, cost, best_cost, best_step = seating.table_of[:], 0, 0, 0
    rests_until = [0] * len(everyone)
    for step in range(effort // len(everyone)):
        troubled = seating.troubled()
        if not troubled or step - best_step > PATIENCE:
            break
        player = source.choice(troubled)
        others = [other for other in seating.peers[player] if rests_until[other] <= step]
        if swaps := seating.swaps(player, others):
            change = min(swaps)[0]
            other = source.choice([other for each, other in swaps if each == change])
            seating.swap(player, other)
            rests_until[player] = rests_until[other] = step + source.randint(2, 4)
            cost += change
            if cost < best_cost:
                best, best_cost, best_step = seating.table_of[:], cost, step
    found: list[list[int]] = [[] for _ in tables]
    for entrant, table in zip(seating.players, best, strict=True):
        found[table].append(entrant)
    return found


class _Seating:
    """Numbers the players from 0, and knows what each would cost at each table."""

    def __init__(
        self,
        tables: Tables,
        history: History,
        distances: Callable[[int], list[int]] | None,
        tiers: Mapping[int, int] | None,
    ) -> None:
        self.players = [player for table in tables for player in table]
        self.table_of = [number for number, table in enumerate(tables) for _ in table]
        index = {player: number for number, player in enumerate(self.players)}
        self.met = [
            {index[other]: REMATCH * n for other, n in history.met[p].items() if other in index}
            for p in self.players
        ]

        by_tier: dict[int, list[int]] = {}
        self.peers = [by_tier.setdefault(tiers[p] if tiers else 0, []) for p in self.players]
        for number, peers in enumerate(self.peers):
            peers.append(number)

        at_smaller, at_larger = _unfairness(tables, history)
        largest = max(map(len, tables))
        self.costs = [list(at_smaller if len(table) < largest else at_larger) for table in tables]
        self.bearable = [0] * len(self.players)
        if distances:
            for number, table in enumerate(tables):
                row = distances(number)
                self.costs[number] = [a + b for a, b in zip(self.costs[number], row, strict=True)]
                for player in table:
                    self.bearable[index[player]] = row[index[player]]
        for number, met in zip(self.table_of, self.met, strict=True):
            row = self.costs[number]
            for other, cost in met.items():
                row[other] += cost

    def troubled(self) -> list[int]:
        """Those in a rematch or as badly off, or failing that, those who are out of place."""
        now = [self.costs[table][player] for player, table in enumerate(self.table_of)]
        return [player for player, cost in enumerate(now) if cost >= REMATCH] or [
            player for player, cost in enumerate(now) if cost > self.bearable[player]
        ]

    def swaps(self, player: int, others: list[int]) -> list[tuple[int, int]]:
        """What changing places with each of the others would add to the cost."""
        table_of, costs, met = self.table_of, self.costs, self.met[player].get
        here = costs[table_of[player]]
        now = here[player]
        return [
            (there[player] - now + here[other] - there[other] - 2 * met(other, 0), other)
            for other in others
            if (there := costs[table_of[other]]) is not here
        ]

    def swap(self, first: int, second: int) -> None:
        here, there = self.table_of[first], self.table_of[second]
        for player, old, new in ((first, here, there), (second, there, here)):
            left, joined = self.costs[old], self.costs[new]
            for other, cost in self.met[player].items():
                left[other] -= cost
                joined[other] += cost
            self.table_of[player] = new


def _unfairness(tables: Tables, history: History) -> tuple[list[int], list[int]]:
    """Each player's cost at a smaller table and at a larger one: 0 where it is their turn."""
    counts = [history.smaller[player] for table in tables for player in table]
    seats = len(at_smaller_tables(tables))
    if not seats:
        return [0] * len(counts), [0] * len(counts)
    last_in = sorted(counts)[seats - 1]
    return (
        [_out_of_turn(count - last_in) for count in counts],
        [_out_of_turn(last_in - count) for count in counts],
    )


def _out_of_turn(turns: int) -> int:
    """One turn is a fair price for avoiding a rematch, but more would add up round after round."""
    return 2 * REMATCH * (turns - 1) if turns > 1 else SMALLER_AGAIN * max(turns, 0)
