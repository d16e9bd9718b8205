"""The next round of a mixed tournament, whose field may have changed."""

from collections.abc import Sequence
from itertools import chain

from games.tournaments.pairing.history import History, at_smaller_tables
from games.tournaments.pairing.rounds import Round, Sizes, split
from games.tournaments.pairing.schedule import mixed_schedule
from games.tournaments.pairing.strangers import among_strangers
from games.tournaments.pairing.swaps import rearranged


def pair_mixed(field: Sequence[int], past: Sequence[Round], sizes: Sizes, rounds: int) -> Round:
    """Follows the schedule while the field holds, then mends it or pairs afresh, as is best."""
    shape = split(len(field), sizes)
    if not past:
        return _named(mixed_schedule(len(field), sizes, max(rounds, 1))[0], field)
    history, plan = History(past), _plan(past[0], sizes, rounds)
    if len(past) >= len(plan):
        return among_strangers(field, shape, history)
    planned = plan[len(past)]
    if set(_entrants(planned)) == set(field) and list(past) == plan[: len(past)]:
        return planned

    def faults(candidate: Round) -> tuple[int, int]:
        counts = [history.smaller[player] for player in at_smaller_tables(candidate.tables)]
        # A mended round keeps the later ones usable, which is worth a little unfairness.
        ahead = max(counts, default=0) - min(history.smaller[player] for player in field)
        return history.rematches(candidate.tables), max(ahead, 1)

    mended = _mended(planned, field, shape, history)
    swapped = history.seated(rearranged(mended.tables, history), mended.bye)
    return min(mended, swapped, among_strangers(field, shape, history), key=faults)


def _plan(first: Round, sizes: Sizes, rounds: int) -> list[Round]:
    """The schedule that began with this round, which tells who had each number in it."""
    entrants = _entrants(first)
    try:
        schedule = mixed_schedule(len(entrants), sizes, max(rounds, 1))
    except ValueError:  # the first round was played with other sizes
        return []
    names = dict(zip(_entrants(schedule[0]), entrants, strict=True))
    in_order = [names[number] for number in range(len(names))]
    return [_named(each, in_order) for each in schedule]


def _mended(planned: Round, field: Sequence[int], shape: Sequence[int], history: History) -> Round:
    """The planned tables without those who left, and with newcomers in the empty seats."""
    present = set(field)
    kept = [[player for player in table if player in present] for table in planned.tables]
    # The bye disturbs least with whoever was to have it, or else has the fewest companions left.
    company = {player: len(table) for table in kept for player in table}
    starters = set(_entrants(planned))
    candidates = sorted(field, key=lambda player: (player not in starters, company.get(player, 0)))
    bye = history.next_bye(candidates, shape)
    kept = sorted(([p for p in table if p != bye] for table in kept), key=len, reverse=True)
    kept += [[] for _ in range(len(shape) - len(kept))]
    tables = [table[:size] for table, size in zip(kept, shape, strict=False)]
    placed = {bye, *chain(*tables)}
    waiting = [player for player in field if player not in placed]
    for table, size in zip(tables, shape, strict=True):
        while len(table) < size:
            known = [sum(history.met[other].get(p, 0) for other in table) for p in waiting]
            table.append(waiting.pop(known.index(min(known))))
    return history.seated(tables, bye)


def _entrants(played: Round) -> list[int]:
    return [*chain(*played.tables), *([] if played.bye is None else [played.bye])]


def _named(numbered: Round, names: Sequence[int]) -> Round:
    tables = tuple(tuple(names[number] for number in table) for table in numbered.tables)
    return Round(tables, None if numbered.bye is None else names[numbered.bye])
