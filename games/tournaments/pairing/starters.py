"""The search for rounds that rings can turn with no rematch: backtracking, with fresh starts."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from games.tournaments.pairing.rings import NEVER, Rings, arrangements
from games.tournaments.pairing.rounds import Tables

ATTEMPT = 3_000  # steps before starting afresh, since an early mistake is never undone in time
TURN = 10_000  # steps given to one arrangement of rings at a time
BUDGET = 3_000_000  # steps in all: about 0.6 s
MOST_PLAYERS = 130  # beyond, rounds paired one by one outlast any tournament

Table = tuple[int, ...]


def ever_longer(players: int, size: int, beyond: int) -> Iterator[list[Tables]]:
    """Schedules with no rematch, each longer than the last, until the budget is spent.

    Nothing tells which rings hold a solution, so all take turns, the shortest most often.
    """
    if players > MOST_PLAYERS:
        return
    spent = dict.fromkeys(arrangements(players, size), 0)
    searches: dict[Rings, _Search] = {}
    hopeless: set[Rings] = set()
    while sum(spent.values()) < BUDGET:
        hopes = [rings for rings in spent if rings.rounds > beyond and rings not in hopeless]
        if not hopes:
            return
        waits = [
            (spent[each] + TURN) * (each.rounds - beyond) * _doubt(each, size) for each in hopes
        ]
        rings = hopes[waits.index(min(waits))]
        if rings not in searches:
            searches[rings] = _Search(rings, size)
        if found := searches[rings].run(TURN):
            beyond = len(found)
            yield found
        spent[rings] = searches[rings].steps
        if not searches[rings].promising:
            hopeless.add(rings)


def _doubt(rings: Rings, size: int) -> int:
    """Tables of four and more are seldom found without the help of a symmetry."""
    return 4 if size > 3 and rings.order == 1 else 1


class _Search:
    """Sets of kinds of pairs are bits in an int, and `used` holds those already seated."""

    def __init__(self, rings: Rings, size: int) -> None:
        self.rings, self.size, self.source = rings, size, Random(0)
        self.steps, self.limit = 8 * rings.players**2, 0  # setting up counts too
        self.promising = False  # until the tables that the symmetry calls for have been found
        self.orbits = [self._orbit(player) for player in range(rings.players)]
        self.costs = [[self._cost(a, b) for b in self.orbits] for a in self.orbits]

    def run(self, steps: int) -> list[Tables] | None:
        """All the rounds, if this many more steps find them."""
        end = self.steps + steps
        while self.steps < end:
            self.steps += 5 * self.rings.players
            self.limit = self.steps + ATTEMPT
            if rounds := self._attempt():
                return rounds
        return None

    def _attempt(self) -> list[Tables] | None:
        used, starters, pools = NEVER, [], []
        spokes: list[Table] = []
        if self.rings.spokes % self.rings.order:
            pool = self.source.sample(range(self.rings.players), self.rings.players)
            found = self._symmetric_table(pool, used)
            if not found or len({player // self.rings.length for player in found[0]}) < self.size:
                return None
            table, used = found
            spokes.append(table)
        while len(spokes) < self.rings.spokes:
            if not (found := self._spoke(used)):
                return None
            table, used = found
            spokes += self._images(table)
        for _ in range(self.rings.starters):
            pool = self.source.sample(range(self.rings.players), self.rings.players)
            pool.sort(key=lambda player: player < self.rings.inside)  # the hardest to seat first
            tables: list[Table] = []
            while self._needs_symmetric_table(pool):
                if not (found := self._symmetric_table(pool, used)):
                    return None
                table, used = found
                tables.append(table)
                pool = [player for player in pool if player not in table]
            starters.append(tables)
            pools.append(pool)
        self.promising = True
        if not self._fill(starters, pools, used):
            return None
        rounds = [turn for tables in starters for turn in self.rings.turns(tables)]
        return rounds + list(zip(*self.rings.turns(spokes), strict=True))

    def _spoke(self, used: int) -> tuple[Table, int] | None:
        """A table with one player from each ring."""
        table: Table = ()
        for start in range(0, self.rings.inside, self.rings.length):
            self.steps += 5 * self.rings.length
            ring = range(start, start + self.rings.length)
            for player in self.source.sample(ring, len(ring)):
                # Images of a spoke are rounds apart, so they may share players.
                images = self._images((*table, player))
                kinds = [self.rings.kinds[a][image[-1]] for image in images for a in image[:-1]]
                if _all_free(kinds, used):
                    table, used = (*table, player), used | sum(kinds)
                    break
            else:
                return None
        return table, used

    def _needs_symmetric_table(self, pool: list[int]) -> bool:
        """Other tables come `order` at a time, and seat only those whom the symmetry moves."""
        if len(pool) % (self.size * self.rings.order):
            return True
        return any(len(self.orbits[player]) < self.rings.order for player in pool)

    def _symmetric_table(self, pool: list[int], used: int) -> tuple[Table, int] | None:
        """A table that is its own image: whole orbits, and players who have no other image."""
        still = tuple(player for player in pool if len(self.orbits[player]) == 1)
        spare = self.size % self.rings.order
        if len(still) < spare:
            return None
        table = still[:spare]
        orbits = [self.orbits[player] for player in reversed(pool) if player not in still]
        if not spare and len(still) >= self.size:
            orbits = [(player,) for player in still]
        for orbit in orbits:
            self.steps += 20
            if orbit[0] not in table:
                kinds = [self.rings.kinds[a][b] for a, b in combinations(table + orbit, 2)]
                if _all_free(kinds, used):
                    table += orbit
                    if len(table) == self.size:
                        return table, used | sum(kinds)
        return None

    def _fill(self, starters: list[list[Table]], pools: list[list[int]], used: int) -> bool:
        if not pools:
            return True
        pool, *later = pools
        if not pool:
            return self._fill(starters[1:], later, used)
        row = self.costs[pool[0]]
        self.steps += len(pool) + 10
        guests = [(player, row[player]) for player in pool if not row[player] & used]
        for table, taken in self._tables((pool[0],), guests, used):
            images = self._images(table)
            seated = {player for image in images for player in image}
            self.steps += 15
            if self._fill(starters, [[p for p in pool if p not in seated], *later], taken):
                starters[0] += images
                return True
        return False

    def _tables(
        self, table: Table, guests: list[tuple[int, int]], used: int
    ) -> Iterator[tuple[Table, int]]:
        """The ways to complete a table. Each guest comes with the kinds that they would use."""
        missing = self.size - len(table)
        for place in range(len(guests) - missing + 1):
            if self.steps > self.limit:
                return
            guest, cost = guests[place]
            taken, row = used | cost, self.costs[guest]
            if missing == 1:
                yield (*table, guest), taken
                continue
            self.steps += len(guests) - place + 4
            rest = [
                (other, kinds | row[other])
                for other, kinds in guests[place + 1 :]
                if not (row[other] & taken or kinds & taken or row[other] & kinds)
            ]
            if len(rest) >= missing - 1:
                yield from self._tables((*table, guest), rest, taken)

    def _images(self, table: Table) -> list[Table]:
        """The table itself comes first."""
        images = [table]
        for _ in range(1, self.rings.order):
            images.append(tuple([self.rings.images[player] for player in images[-1]]))
        return images

    def _orbit(self, player: int) -> Table:
        orbit = [player]
        while (image := self.rings.images[orbit[-1]]) != player:
            orbit.append(image)
        return tuple(orbit)

    def _cost(self, first: Table, second: Table) -> int:
        """The kinds that a pair uses with its images, given the orbits of its players."""
        kinds = {self.rings.kinds[a][b] for a, b in zip(first, second, strict=False)}
        return sum(kinds) if len(kinds) == self.rings.order and first[0] not in second else NEVER


def _all_free(kinds: list[int], used: int) -> bool:
    return len(set(kinds)) == len(kinds) and not used & sum(kinds)
