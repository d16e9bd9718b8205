"""Keeping the stats level with the results: promptly, certainly, or from the very start."""

import time
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple, TypeVar

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.decks.timing import Progress
from games.stats import timing
from games.stats.actions.counting import count_games
from games.stats.actions.locking import giving_way, locked
from games.stats.actions.rating import rate_again_from, rate_next_games
from games.stats.actions.totals import add_up, show_ratings
from games.stats.models import Checkpoint, CountedGame
from games.tables.models import Result

Key = TypeVar("Key")


class Rebuilt(NamedTuple):
    games: int
    corrected: int  # those that were missing, or counted otherwise
    rated: int


def count_game(table_id: str) -> None:
    """For a game that has just finished, or whose result has been corrected."""
    count_games([table_id])
    _keep_at(lambda: rate_next_games() and _ratings_wait())


def sweep() -> None:
    """Makes certain what tasks only make prompt."""
    _keep_at(lambda: _count_missed() or rate_next_games())


def rebuild(progress: Progress = lambda done, total: None) -> Rebuilt:
    """Works everything out again from the games. Pages stay whole, and play goes on meanwhile."""
    tables = list(Result.objects.order_by("finished_at", "pk").values_list("pk", flat=True))
    people = list(User.objects.values_list("pk", flat=True))
    total = len(tables) + Result.objects.filter(table__rated=True).count() + len(people)
    done = corrected = 0

    def advance(steps: int) -> None:
        nonlocal done
        done += steps
        progress(min(done, total), total)

    for table_ids in _batches(tables):
        with giving_way():
            corrected += count_games(table_ids)
        advance(len(table_ids))

    rated = CountedGame.objects.filter(rated=True)
    if first := rated.order_by("finished_at").first():
        with locked() as checkpoint:
            rate_again_from(checkpoint, first.finished_at)
    while _ratings_wait():
        with giving_way():
            advance(rate_next_games())

    for person_ids in _batches(people):
        with giving_way(), locked():
            add_up(Q(person__in=person_ids))
            show_ratings(person_ids)
        advance(len(person_ids))
    return Rebuilt(len(tables), corrected, rated.count())


def _batches(keys: Sequence[Key]) -> Iterator[Sequence[Key]]:
    return (keys[start : start + timing.BATCH] for start in range(0, len(keys), timing.BATCH))


def _ratings_wait() -> bool:
    return Checkpoint.objects.exclude(rate_from=None).exists()


def _keep_at(step: Callable[[], object]) -> None:
    """Until a step finds no more to do, or other tasks have waited long enough."""
    until = time.monotonic() + timing.TASK_WORKS_FOR.total_seconds()
    while time.monotonic() < until:
        with giving_way():
            if not step():
                return


def _count_missed() -> bool:
    """Counts the oldest results that no task did, and says whether there were any."""
    now = timezone.now()
    checkpoint = Checkpoint.objects.first() or Checkpoint()
    full = (
        not checkpoint.full_sweep_at
        or abs(now - checkpoint.full_sweep_at) > timing.FULL_SWEEP_EVERY
    )
    results = Result.objects.filter(table__counted=None).order_by("finished_at")
    if checkpoint.swept_to and not full:
        results = results.filter(finished_at__gte=checkpoint.swept_to - timing.SWEEP_OVERLAP)
    missed: dict[str, datetime] = dict(results.values_list("pk", "finished_at")[: timing.BATCH])
    if missed:
        count_games(list(missed))
    # An idle site need not write at every sweep.
    if (
        missed
        or full
        or not checkpoint.swept_to
        or abs(now - checkpoint.swept_to) > timing.SWEEP_OVERLAP
    ):
        with locked() as checkpoint:
            checkpoint.swept_to = min(now, max(missed.values(), default=now))
            checkpoint.full_sweep_at = now if full else checkpoint.full_sweep_at
    return bool(missed)
