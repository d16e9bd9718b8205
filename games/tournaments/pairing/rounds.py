"""A round, and the sizes of its tables."""

from collections.abc import Sequence
from dataclasses import dataclass

Tables = Sequence[Sequence[int]]  # who sits together, not yet in seat order


@dataclass(frozen=True, slots=True)
class Sizes:
    """The organiser's table size, and the game's limits. With bots, `smallest` may be 1."""

    usual: int
    smallest: int
    largest: int


@dataclass(frozen=True, slots=True)
class Round:
    """Each table is in seat order, and seat 0 plays first."""

    tables: tuple[tuple[int, ...], ...]
    bye: int | None = None


def split(entrants: int, sizes: Sizes) -> tuple[int, ...]:
    """The tables' sizes, largest first. They add up to one less when somebody must sit out."""
    # Somebody who asks for duels would rather wait a round than play a game of three.
    largest = 2 if sizes.usual == 2 else sizes.largest
    for seated in (entrants, entrants - 1):
        count = min(-(-seated // sizes.usual), seated // sizes.smallest)
        if count > 0 and seated <= count * largest:
            size, larger = divmod(seated, count)
            return (size + 1,) * larger + (size,) * (count - larger)
    raise ValueError(f"{entrants} entrants cannot sit at tables of {sizes.smallest} to {largest}.")
