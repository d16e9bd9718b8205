"""Who goes on when not all can: to a knockout's next round, or to a final table. Plain Python."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from games.tournaments.pairing import Sizes
from games.tournaments.standings import Merit, PlayedRound


@dataclass(frozen=True, slots=True)
class Draw:
    """A draw of lots, among entrants whom no result told apart."""

    won: tuple[int, ...]
    lost: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Cut:
    through: frozenset[int]
    draws: tuple[Draw, ...] = ()


def in_order(merits: Mapping[int, Merit], after: PlayedRound) -> list[int]:
    """Best first, and by lot where they are level. Asked again, it gives each the same lot."""

    def lot(entrant: int) -> float:
        return 0 if after.seed is None else Random(f"{after.seed}/{entrant}").random()

    return sorted(merits, key=lambda entrant: (merits[entrant], lot(entrant)), reverse=True)


def best(count: int, merits: Mapping[int, Merit], after: PlayedRound) -> Cut:
    ranked = in_order(merits, after)
    chosen = frozenset(ranked[:count])
    last = merits[ranked[count - 1]] if 0 < count < len(ranked) else None
    if after.seed is None or last is None or last != merits[ranked[count]]:
        return Cut(chosen)
    level = [entrant for entrant in ranked if merits[entrant] == last]
    won = sum(entrant in chosen for entrant in level)
    return Cut(chosen, (Draw(tuple(level[:won]), tuple(level[won:])),))


def survivors(merits: Mapping[int, Merit], latest: PlayedRound, sizes: Sizes) -> Cut:
    """Who goes on from a knockout's latest round. `merits` are of those still entered.

    They go by place at the table, by score there, by the standings, and last by lot.
    """
    through, draws = {latest.bye or 0} & merits.keys(), list[Draw]()
    beaten: dict[int, Merit] = {}
    for table in latest.tables:
        # Someone who has left gives their place to the next at their table.
        hopefuls = {
            f.entrant: (-(f.place or 0), f.score, merits[f.entrant])
            for f in table
            if f.entrant in merits and f.entrant and not f.absent
        }
        places = places_at(sum(finish.entrant is not None for finish in table), sizes)
        if latest.is_over:
            cut = best(places, hopefuls, latest)
            through |= cut.through
            draws += cut.draws
        else:  # other tables can still change the standings, so nobody is out by a tie-break yet
            results = [merit[:2] for merit in hopefuls.values()]
            through |= {e for e, m in hopefuls.items() if sum(r > m[:2] for r in results) < places}
        beaten |= {entrant: merit for entrant, merit in hopefuls.items() if entrant not in through}
    seated = set(latest.entrants)
    through |= {entrant for entrant in merits if entrant not in seated}
    if 1 < len(through) < sizes.smallest:  # the best of the beaten make up too small a final
        cut = best(sizes.smallest - len(through), beaten, latest)
        through |= cut.through
        draws += cut.draws
    held = (Draw(draw.won, tuple(e for e in draw.lost if e not in through)) for draw in draws)
    return Cut(frozenset(through), tuple(draw for draw in held if draw.lost and latest.is_over))


def places_at(people: int, sizes: Sizes) -> int:
    """Half of a full table goes on, and never the whole of a short one."""
    return max(1, min(sizes.usual // 2, people - 1))
