"""Counting a finished game: each of its players gets a `Credit`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.db.models import Q

from games.rules.entries import Seat as SeatNumber
from games.stats.actions.locking import locked
from games.stats.actions.rating import rate_again_from
from games.stats.actions.totals import add_up, update_ratings
from games.stats.logs import SeatCounts, read_logs
from games.stats.models import CountedGame, Credit
from games.stats.months import month_of
from games.tables.models import Result, Seat, Table

GAME_FACTS = ("game", "finished_at", "rated", "places")
CREDIT_FACTS = (
    *("game", "with_bots", "rated", "finished_at", "month"),
    *("seat", "place", "won", "counts", "families"),
)


def count_games(table_ids: Sequence[str]) -> int:
    """Makes these games' credits what their results now say. Says how many had to change.

    Counting a game again changes nothing, unless its result was corrected.
    """
    by_table = read_logs(table_ids)  # slow, so before the lock; a finished log never changes
    with locked() as checkpoint:
        old_games = CountedGame.objects.in_bulk(table_ids)
        old_credits = defaultdict[str, list[Credit]](list)
        for credit in Credit.objects.filter(table__in=table_ids):
            old_credits[credit.table_id].append(credit)

        games, credits = [], []
        results = Result.objects.filter(pk__in=table_ids).select_related("table")
        for result in results.prefetch_related("table__seats__teammates"):
            game = _counted(result)
            shares = _credits(game, result.table.seating, by_table.get(game.pk, {}))
            old = old_games.get(game.pk)
            if old and _facts(old, old_credits[game.pk]) == _facts(game, shares):
                continue
            games.append(game)
            credits += shares
            for version in (old, game):
                if version and version.rated:
                    rate_again_from(checkpoint, version.finished_at)

        outdated = [game.pk for game in games if game.pk in old_games or old_credits[game.pk]]
        CountedGame.objects.filter(pk__in=outdated).delete()
        Credit.objects.filter(table__in=outdated).delete()
        CountedGame.objects.bulk_create(games)
        Credit.objects.bulk_create(credits)
        dropped = [credit for table_id in outdated for credit in old_credits[table_id]]
        people = {credit.person_id for credit in credits + dropped}
        add_up(Q(person__in=people, month__in={credit.month for credit in credits + dropped}))
        update_ratings({credit.person_id for credit in dropped})
    return len(games)


def _counted(result: Result) -> CountedGame:
    table, places = result.table, result.official_places
    deserted = set(places) == {1} and all(s.replaced or s.forfeited for s in table.seating)
    fair = not any(seat.level or seat.device_owner_id for seat in table.seating)
    return CountedGame(
        table=table,
        game=table.game,
        finished_at=result.finished_at,
        rated=table.rated and fair and not deserted,
        places=[len(places)] * len(places) if deserted else places,
    )


def _credits(
    game: CountedGame, seats: Sequence[Seat], by_seat: Mapping[SeatNumber, SeatCounts]
) -> list[Credit]:
    credits: dict[int, Credit] = {}
    # Someone at several seats is credited once, and with their own seat if they have one.
    for seat in sorted(seats, key=lambda seat: seat.device_owner_id is not None):
        place = game.places[seat.number]
        counts, families, moved = by_seat.get(seat.number, SeatCounts({}, [], moved=True))
        if not (moved or _sat(game.table, seat)):
            continue
        for person_id in (seat.user_id, *(mate.pk for mate in seat.teammates.all())):
            if person_id and person_id not in credits:
                credits[person_id] = Credit(
                    table_id=game.pk,
                    person_id=person_id,
                    game=game.game,
                    with_bots=any(seat.level for seat in seats),
                    rated=game.rated,
                    finished_at=game.finished_at,
                    month=month_of(game.finished_at),
                    seat=seat.number,
                    place=place,
                    won=place == 1 and max(game.places) > 1,
                    counts=counts,
                    families=families,
                )
    return list(credits.values())


def _sat(table: Table, seat: Seat) -> bool:
    """Whether the game is theirs though they made no move: a bot may have had it from the deal.

    They said Ready to a first game, and answer for all the games of a rated match.
    """
    said_ready = table.match_game == 1 and not table.is_managed
    return table.rated or said_ready or not (seat.replaced or seat.called)


def _facts(game: CountedGame, credits: Sequence[Credit]) -> object:
    shares = {one.person_id: [getattr(one, name) for name in CREDIT_FACTS] for one in credits}
    return [getattr(game, name) for name in GAME_FACTS], shares
