"""What past rounds gave each entrant: opponents, byes, smaller tables and seats."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from games.tournaments.pairing.rounds import Round, Tables


class History:
    def __init__(self, past: Iterable[Round] = ()) -> None:
        self.met: defaultdict[int, dict[int, int]] = defaultdict(dict)
        self.seats: defaultdict[int, list[int]] = defaultdict(list)
        self.byes: Counter[int] = Counter()
        self.smaller: Counter[int] = Counter()
        for played in past:
            self.add(played)

    def add(self, played: Round) -> None:
        if played.bye is not None:
            self.byes[played.bye] += 1
        self.smaller.update(at_smaller_tables(played.tables))
        for table in played.tables:
            for seat, player in enumerate(table):
                self.seats[player].append(seat)
                met = self.met[player]
                for other in table:
                    if other != player:
                        met[other] = met.get(other, 0) + 1

    def rematches(self, tables: Tables) -> int:
        """Past meetings at these tables. Keeping it low keeps the sum of their squares low."""
        return sum(self.met[a].get(b, 0) for table in tables for a, b in combinations(table, 2))

    def next_bye(self, candidates: Sequence[int], shape: Sequence[int]) -> int | None:
        """The first of those with the fewest byes, unless tables of these sizes seat everyone."""
        if sum(shape) == len(candidates):
            return None
        return min(candidates, key=self.byes.__getitem__)

    def seated(self, tables: Tables, bye: int | None = None) -> Round:
        return Round(tuple(self._in_seat_order(table) for table in tables), bye)

    def _in_seat_order(self, table: Sequence[int]) -> tuple[int, ...]:
        """Each seat goes to whoever has had it least, and then to whoever has played latest."""
        standing, order = list(table), []
        for seat in range(len(table)):
            claims = [(self.seats[p].count(seat), -sum(self.seats[p])) for p in standing]
            order.append(standing.pop(claims.index(min(claims))))
        return tuple(order)


def at_smaller_tables(tables: Tables) -> list[int]:
    largest = max(map(len, tables), default=0)
    return [player for table in tables if len(table) < largest for player in table]
