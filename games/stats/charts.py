"""The geometry of a rating's curve. templates/stats/_curve.html draws it."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

MOST_STEPS = 50  # a longer curve is sampled
GRID_STEPS = (10, 20, 50, 100, 200, 500, 1000)
MOST_GRID_LINES = 5
LEFT, RIGHT, TOP, BOTTOM = 42, 350, 10, 150  # in a viewBox of 360 by 176


class Spot(NamedTuple):
    games: int
    points: int
    x: int
    y: int


class Curve:
    def __init__(self, points: Sequence[int]) -> None:
        """`points` is the first rating, then the one after each rated game."""
        self.games = len(points) - 1
        self.first, self.last = points[0], points[-1]
        self.lowest, self.highest = min(points), max(points)
        least = (self.highest - self.lowest) / (MOST_GRID_LINES - 1)
        step = next((step for step in GRID_STEPS if step >= least), GRID_STEPS[-1])
        self._floor = self.lowest // step * step
        self._ceiling = max(ceil(self.highest / step) * step, self._floor + step)
        self.grid = [self._spot(0, line) for line in range(self._floor, self._ceiling + 1, step)]
        sample = range(0, self.games, ceil(self.games / MOST_STEPS) or 1)
        kept = {*sample, self.games, points.index(self.lowest), points.index(self.highest)}
        self.spots = [self._spot(games, points[games]) for games in sorted(kept)]

    def _spot(self, games: int, points: int) -> Spot:
        across = games / (self.games or 1)
        up = (points - self._floor) / (self._ceiling - self._floor)
        x, y = LEFT + across * (RIGHT - LEFT), BOTTOM - up * (BOTTOM - TOP)
        return Spot(games, points, round(x), round(y))

    @property
    def line(self) -> str:
        return " ".join(f"{spot.x},{spot.y}" for spot in self.spots)

    @property
    def area(self) -> str:
        return f"{LEFT},{BOTTOM} {self.line} {self.spots[-1].x},{BOTTOM}"
