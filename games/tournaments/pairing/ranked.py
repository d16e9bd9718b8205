"""The formats that seat players by their rank: Swiss, knockout and the final table."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from math import isqrt

from games.tournaments.pairing.history import History
from games.tournaments.pairing.rounds import Round, Sizes, split
from games.tournaments.pairing.swaps import FARTHEST, rearranged


def pair_swiss(points: Mapping[int, float], past: Sequence[Round], sizes: Sizes) -> Round:
    """Similar scores meet, unless they have met. `points` is in the order of the standings."""
    history, shape = History(past), split(len(points), sizes)
    bye = history.next_bye(list(points)[::-1], shape)
    ranked = [player for player in points if player != bye]
    tables = _cut(ranked, shape, history)

    # Whole numbers on one scale, so that points and chips weigh alike on every machine.
    lowest, highest = min(points.values()), max(points.values())
    scale = isqrt(FARTHEST) / (highest - lowest or 1)
    level = {player: round((points[player] - lowest) * scale) for player in ranked}
    levels = list(level.values())

    def distances(table: int) -> list[int]:
        middle = sum(level[player] for player in tables[table]) // len(tables[table])
        return [(each - middle) * (each - middle) for each in levels]

    return history.seated(rearranged(tables, history, distances=distances), bye)


def _cut(ranked: list[int], shape: Sequence[int], history: History) -> list[list[int]]:
    """Cuts the ranking into tables, with the smaller ones where players have had them least."""
    size = shape[0]
    had = [0, *accumulate(history.smaller[player] for player in ranked)]
    # For each number of smaller tables so far, the cheapest way there: its cost and its cuts.
    ways: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, (0,))}
    smaller, larger = shape.count(size - 1), shape.count(size)
    for done in range(len(shape)):
        before, ways = ways, {}
        for used, (cost, cuts) in sorted(before.items()):
            start = cuts[-1]
            if done - used < larger and (used not in ways or cost < ways[used][0]):
                ways[used] = cost, (*cuts, start + size)
            if used < smaller:
                end = start + size - 1
                ways[used + 1] = cost + had[end] - had[start], (*cuts, end)
    return [ranked[start:end] for start, end in pairwise(ways[smaller][1])]


def pair_knockout(ranked: Sequence[int], past: Sequence[Round], sizes: Sizes) -> Round:
    """Deals the seeds to the tables in a snake, so that the best meet last."""
    history, shape = History(past), split(len(ranked), sizes)
    bye = history.next_bye(ranked, shape)
    tables: list[list[int]] = [[] for _ in shape]
    tiers = {}
    for seed, player in enumerate(player for player in ranked if player != bye):
        tiers[player], place = divmod(seed, len(shape))
        # A last tier that is not full starts from the far end: the best get the smaller tables.
        backwards = tiers[player] % 2 or tiers[player] == shape[-1]
        tables[-1 - place if backwards else place].append(player)
    homes = [number for number, table in enumerate(tables) for _ in table]

    def distances(table: int) -> list[int]:
        return [abs(home - table) for home in homes]

    return history.seated(rearranged(tables, history, distances=distances, tiers=tiers), bye)


def pair_final(leaders: Sequence[int], past: Sequence[Round]) -> Round:
    return History(past).seated([leaders])
