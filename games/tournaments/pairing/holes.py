"""An uneven field plays the schedule of a slightly larger one, with a few seats left empty."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from games.tournaments.pairing.history import at_smaller_tables
from games.tournaments.pairing.rounds import Tables


def with_holes(full: list[Tables], holes: int, most: int) -> list[Tables]:
    """Up to `most` of these rounds, with `holes` players fewer, and the others renumbered."""
    if not holes or not full:
        return full[:most]
    everyone = sorted(player for table in full[0] for player in table)
    # Players of one table cost that round, but then share the smaller tables out well.
    choices = [tables[0][:holes] for tables in full[-4:]]
    if strangers := _strangers(full, everyone[::-1], holes):
        choices.append(strangers)
    schedules = [_fairest(_without(full, everyone, absent), most) for absent in choices]
    return min(schedules, key=lambda rounds: (-len(rounds), unevenness(rounds)))


def unevenness(rounds: list[Tables]) -> int:
    """Lowest when everyone has sat at smaller tables equally often."""
    counts = Counter(player for tables in rounds for player in at_smaller_tables(tables))
    return sum(count * count for count in counts.values())


def _strangers(full: list[Tables], everyone: list[int], count: int) -> list[int] | None:
    """Players who never meet, and so can all be left out at no cost."""
    known: dict[int, set[int]] = {player: set() for player in everyone}
    for table in chain(*full):
        for player in table:
            known[player].update(table)
    for first in everyone:
        chosen = [first]
        for player in everyone:
            if len(chosen) < count and known[player].isdisjoint(chosen):
                chosen.append(player)
        if len(chosen) == count:
            return chosen
    return None


def _without(full: list[Tables], everyone: list[int], absent: Sequence[int]) -> list[Tables]:
    """Leaves out the rounds in which one table would lose two players."""
    numbers = {old: new for new, old in enumerate(p for p in everyone if p not in absent)}
    rounds = [[[numbers[p] for p in table if p in numbers] for table in each] for each in full]
    size = len(full[0][0])
    return [
        sorted(tables, key=len, reverse=True)
        for tables in rounds
        if min(map(len, tables)) == size - 1
    ]


def _fairest(rounds: list[Tables], most: int) -> list[Tables]:
    """Each next round is the one whose smaller tables go to those who have had them least."""
    left = [(at_smaller_tables(tables), tables) for tables in rounds]
    counts: Counter[int] = Counter()
    chosen: list[Tables] = []
    while left and len(chosen) < most:
        costs = [sum(counts[player] for player in players) for players, _ in left]
        players, tables = left.pop(costs.index(min(costs)))
        counts.update(players)
        chosen.append(tables)
    return chosen
