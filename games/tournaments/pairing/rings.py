"""Players set in rings, so that turning the rings makes many rounds out of one.

Two pairs are of one *kind* when a turn takes one to the other. If a round holds no two pairs
of one kind, then its turns hold no rematch. Players outside the rings stay put.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import comb, isqrt

from games.tournaments.pairing.rounds import Tables

NEVER = 1  # the bit of pairs that would meet again, whatever the rest of the round
MOST_SPOKES = 4


@dataclass(frozen=True)
class Rings:
    """`count` rings of `length` players. With a `width`, each turns in two directions.

    The search is far shorter if the first rounds must have a symmetry too. It comes full circle
    in `order` steps, and each step multiplies places by `factor` and rotates whole rings.
    """

    players: int
    count: int
    length: int
    width: int
    starters: int  # how many rounds to find and turn
    spokes: int  # how many tables to find across the rings: the turns of each are one more round
    order: int
    factor: int

    @property
    def rounds(self) -> int:
        return self.starters * self.length + self.spokes

    @property
    def inside(self) -> int:
        return self.count * self.length

    def turns(self, tables: Tables) -> list[Tables]:
        return [
            [[self._turned(player, by) for player in table] for table in tables]
            for by in range(self.length)
        ]

    @cached_property
    def images(self) -> list[int]:
        """Where the symmetry sends each player."""
        images = []
        for player in range(self.inside):
            ring, place = divmod(player, self.length)
            row, column = divmod(place, self.width)
            place = self._place(row * self.factor, column * self.factor)
            images.append(self._rotated(ring, self.count) * self.length + place)
        outside = self.players - self.inside
        return images + [self.inside + self._rotated(each, outside) for each in range(outside)]

    @cached_property
    def kinds(self) -> list[list[int]]:
        """One bit for the kind of each pair."""
        kinds = [[NEVER] * self.players for _ in range(self.players)]
        turned = [[self._turned(p, by) for by in range(self.length)] for p in range(self.players)]
        bit = NEVER
        for first in range(0, self.inside, self.length):
            for second in range(first + 1, self.players):
                pairs = list(zip(turned[first], turned[second], strict=True))
                # Half a turn would bring those who face each other together again.
                if kinds[first][second] == NEVER and (second, first) not in pairs:
                    bit <<= 1
                    for a, b in pairs:
                        kinds[a][b] = kinds[b][a] = bit
        return kinds

    def _turned(self, player: int, by: int) -> int:
        if player >= self.inside:
            return player
        place = player % self.length
        return player - place + self._place(place // self.width + by // self.width, place + by)

    def _place(self, row: int, column: int) -> int:
        return row % (self.length // self.width) * self.width + column % self.width

    def _rotated(self, number: int, among: int) -> int:
        """The next in its batch of `order`. Those left over stay where they are."""
        start = number - number % self.order
        return start + (number + 1) % self.order if start + self.order <= among else number


def arrangements(players: int, size: int) -> Iterator[Rings]:
    """The arrangements of rings that counting does not rule out."""
    tables, most = players // size, (players - 1) // (size - 1)
    for starters in (1, 2):
        for length in range(3, most // starters + 1):
            count = players // length
            outside = players - count * length
            # Those outside never meet each other, and meet each ring at one table at most.
            if outside > tables or (outside and starters * (size - 1) > count):
                continue
            kinds = count * ((length - 1) // 2) + comb(count, 2) * length
            spare = kinds - starters * (tables * comb(size, 2) - outside * (size - 1))
            most_spokes = spare // comb(size, 2) if count == size and not outside else 0
            widths = [width for width in range(1, isqrt(length) + 1) if length % width**2 == 0]
            for width in widths if spare >= 0 else ():
                for order, factor in _symmetries(count, length // width):
                    yield from (
                        Rings(players, count, length, width, starters, spokes, order, factor)
                        for spokes in range(min(most_spokes, MOST_SPOKES) + 1)
                        if spokes % order <= 1  # in whole orbits, but for one that is its own image
                    )


def _symmetries(count: int, modulus: int) -> Iterator[tuple[int, int]]:
    for order in (5, 3):
        roots = (factor for factor in range(2, modulus) if pow(factor, order, modulus) == 1)
        if factor := next(roots, None):
            yield order, factor
        if count % order == 0:
            yield order, 1
    yield 1, 1
