"""What comes next, given the rounds so far: who plays whom, or the end. Plain Python."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from games.tournaments import pairing
from games.tournaments.cuts import Cut, best, in_order, places_at, survivors
from games.tournaments.pairing import Round, Sizes
from games.tournaments.standings import Finish, Merit, PlayedRound, standings

# Paired like an entrant, so that meeting it is shared out too.
_BOT = -1


@dataclass(frozen=True, slots=True)
class Plan:
    format: str
    sizes: Sizes
    rounds: int
    final_table: bool = False
    by_score: bool = False
    bot_for_bye: bool = False
    fill: bool = False  # every table, with bots

    @property
    def knockout(self) -> bool:
        return self.format == "knockout"

    def has_more_after(self, past: Sequence[PlayedRound]) -> bool:
        if past and past[-1].final:
            return False
        return self.knockout or len(past) < self.rounds + self.final_table


@lru_cache(maxsize=8)  # it is worked out before a tournament is locked, and asked again under it
def next_round(
    plan: Plan, present: tuple[int, ...], past: tuple[PlayedRound, ...]
) -> PlayedRound | None:
    """Pairs those `present`, who are in order of entry. `None` if they are too few."""
    if not past:  # or friends who came in together would sit together
        present = tuple(Random(sum(present)).sample(present, len(present)))
    # Those who have left still count, as opponents.
    everyone = dict.fromkeys([*present, *(e for played in past for e in played.entrants)])
    rows = standings(everyone, past, knockout=plan.knockout, by_score=plan.by_score)
    here = set(present)
    merits = {row.entrant: row.merit for row in rows if row.entrant in here}
    through = cut_after(plan, merits, past).through
    field = [e for e in (in_order(merits, past[-1]) if past else merits) if e in through]
    if len(field) < max(plan.sizes.smallest, 2 if past and plan.knockout else 1):
        return None
    history = [_as_paired(played, plan) for played in past]
    if fits_one_table(len(field), plan.sizes) if plan.knockout else len(past) >= plan.rounds:
        return _as_played(pairing.pair_final(field, history), plan, final=True)

    short = sum(pairing.split(len(field), plan.sizes)) < len(field)
    bot = [_BOT] if short and plan.bot_for_bye else []
    if plan.knockout:
        paired = pairing.pair_knockout([*field, *bot], history, plan.sizes)
    elif plan.format == "swiss":
        totals = {row.entrant: float(row.score if plan.by_score else row.points) for row in rows}
        ranked = {entrant: totals[entrant] for entrant in field}
        paired = pairing.pair_swiss(ranked | dict.fromkeys(bot, 0.0), history, plan.sizes)
    else:
        paired = pairing.pair_mixed([*present, *bot], history, plan.sizes, plan.rounds)
    return _as_played(paired, plan)


def cut_after(plan: Plan, merits: Mapping[int, Merit], past: Sequence[PlayedRound]) -> Cut:
    """Who plays the next round, as far as is known. `merits` are of those still entered."""
    if past and plan.knockout:
        out = {e for played in past for e in played.entrants} - set(past[-1].entrants)
        return survivors({e: merits[e] for e in merits if e not in out}, past[-1], plan.sizes)
    if past and len(past) >= plan.rounds and past[-1].is_over:
        return best(plan.sizes.usual, merits, past[-1])
    return Cut(frozenset(merits))


def knockout_rounds(entrants: int, sizes: Sizes) -> int:
    """A knockout's number of rounds with its final, if nobody comes or goes."""
    if fits_one_table(entrants, sizes):
        return 1
    tables = pairing.split(entrants, sizes)
    through = sum(places_at(people, sizes) for people in tables) + entrants - sum(tables)
    return 1 + knockout_rounds(through, sizes)


def largest_knockout(rounds: int, sizes: Sizes) -> int:
    """The most entrants that so many rounds of full tables bring down to one winner."""
    return int(sizes.usual * (sizes.usual // places_at(sizes.usual, sizes)) ** (rounds - 1))


def fits_one_table(entrants: int, sizes: Sizes) -> bool:
    return entrants < sizes.smallest or pairing.split(entrants, sizes) == (entrants,)


def _as_paired(played: PlayedRound, plan: Plan) -> Round:
    """A round as pairing gave it, without the bots that filled its tables afterwards."""

    def seats(table: Sequence[Finish]) -> tuple[int, ...]:
        paired = (finish for finish in table if finish.entrant is not None or not plan.fill)
        return tuple(_BOT if finish.entrant is None else finish.entrant for finish in paired)

    return Round(tuple(map(seats, played.tables)), played.bye)


def _as_played(paired: Round, plan: Plan, final: bool = False) -> PlayedRound:
    def seats(table: Sequence[int]) -> tuple[Finish, ...]:
        bots = [_BOT] * (plan.sizes.usual - len(table) if plan.fill else 0)
        return tuple(Finish(None if entrant == _BOT else entrant) for entrant in (*table, *bots))

    return PlayedRound(tuple(map(seats, paired.tables)), paired.bye, final)
