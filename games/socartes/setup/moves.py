"""How many moves nine games in ten stay within, as benchmarks/lengths.py measures them."""

# By families, then by cards in a family, for two players and more.
_MOVES: dict[int, dict[int, tuple[int, ...]]] = {
    4: {3: (12, 14, 15), 4: (20, 26, 28), 5: (31, 40, 46), 6: (40, 60, 70)},
    5: {3: (17, 19, 20, 21), 4: (27, 33, 36, 38), 5: (39, 51, 58, 62), 6: (59, 82, 92, 98)},
    7: {
        3: (26, 29, 31, 30, 31),
        4: (43, 52, 55, 58, 57),
        5: (63, 85, 92, 94, 95),
        6: (91, 120, 144, 152, 156),
    },
    10: {
        3: (39, 44, 48, 49, 48),
        4: (63, 77, 85, 90, 91),
        5: (97, 125, 150, 154, 151),
        6: (133, 204, 232, 247, 257),
    },
}
MEASURED_FAMILIES = tuple(_MOVES)


def slow_game_moves(families: int, size: int, players: int) -> float:
    """Between two numbers of families that were measured, it goes in a straight line."""
    fewer = max(count for count in _MOVES if count <= families)
    more = min(count for count in _MOVES if count >= families)
    low, high = (_MOVES[count][size][: players - 1][-1] for count in (fewer, more))
    return low + (high - low) * (families - fewer) / (more - fewer or 1)
