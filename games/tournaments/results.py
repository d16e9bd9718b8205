"""A tournament's rows, as the plain values that pairing and standings work on."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial

from games.tournaments.cuts import Cut
from games.tournaments.formats import Plan, cut_after
from games.tournaments.models import Bots, Placing, State, Tournament
from games.tournaments.standings import Finish, PlayedRound, Standing, standings


def plan_of(tournament: Tournament) -> Plan:
    return Plan(
        tournament.format,
        tournament.sizes,
        tournament.round_count,
        tournament.final_table,
        tournament.by_score,
        bot_for_bye=tournament.bots == Bots.FOR_BYES,
        fill=tournament.bots == Bots.FILL,
    )


def present_in(tournament: Tournament) -> tuple[int, ...]:
    return tuple(tournament.entries.filter(state=State.IN).values_list("pk", flat=True))


def rounds_of(tournament: Tournament) -> tuple[PlayedRound, ...]:
    """Every round so far, in one query so that it is consistent with no lock."""
    rows = Placing.objects.filter(round__tournament=tournament).values_list(
        *("round__number", "round__final", "round__seed", "meeting__number"),
        *("entry", "place", "score", "absent"),
    )
    rounds = defaultdict[tuple[int, bool, int | None], dict[int | None, list[Finish]]](dict)
    in_order = rows.order_by("round__number", "meeting__number", "seat")
    for number, final, seed, table, *finish in in_order:
        rounds[number, final, seed].setdefault(table, []).append(Finish(*finish))
    return tuple(
        PlayedRound(
            tuple(tuple(seats) for table, seats in tables.items() if table),
            tables[None][0].entrant if None in tables else None,
            final,
            seed,
        )
        for (_number, final, seed), tables in rounds.items()
    )


def standings_of(
    tournament: Tournament, rounds: Sequence[PlayedRound], present: Sequence[int]
) -> list[Standing]:
    """Ranks all who have had a round and, until the end, those `present` who wait for one."""
    waiting = present if tournament.is_live else ()
    entrants = sorted({*waiting, *(entrant for played in rounds for entrant in played.entrants)})
    barred = set(tournament.entries.filter(disqualified=True).values_list("pk", flat=True))
    rank = partial(
        standings, entrants, rounds, knockout=tournament.is_knockout, disqualified=barred
    )
    rows = rank(by_score=tournament.by_score)
    if not (tournament.is_knockout and rounds) or rounds[-1].final:
        return rows
    return rank(through=cut_of(tournament, rounds, rows, present).through)


def cut_of(
    tournament: Tournament,
    rounds: Sequence[PlayedRound],
    rows: Sequence[Standing],
    present: Iterable[int],
) -> Cut:
    """Who of those `present` goes on from the latest round."""
    merits = {row.entrant: row.merit for row in rows}
    return cut_after(plan_of(tournament), {e: merits.get(e, ()) for e in present}, rounds)
