"""Keeping the stats up to date: after each game, by a periodic sweep, or by a full rebuild."""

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
from games.stats.actions.locking import locked
from games.stats.actions.rating import has_games_to_rate, rate_again_from, rate_next_games
from games.stats.actions.totals import add_up, update_ratings
from games.stats.models import Checkpoint, CountedGame
from games.tables.models import Result
from games.tables.throttling import throttled

Key = TypeVar("Key")


class Rebuilt(NamedTuple):
    games: int
    corrected: int  # those that were missing, or counted otherwise
    rated: int


def count_game(table_id: str) -> None:
    """For a game that has just finished, or whose result has been corrected."""
    count_games([table_id])
    _repeat(lambda: rate_next_games() and has_games_to_rate())


def sweep() -> None:
    """Counts and rates any game whose task was lost."""
    _repeat(lambda: _count_missed() or rate_next_games())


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
        with throttled():
            corrected += count_games(table_ids)
        advance(len(table_ids))

    rated = CountedGame.objects.filter(rated=True)
    if first := rated.order_by("finished_at").first():
        with locked() as checkpoint:
            rate_again_from(checkpoint, first.finished_at)
    while has_games_to_rate():
        with throttled():
            advance(rate_next_games())

    for person_ids in _batches(people):
        with throttled(), locked():
            add_up(Q(person__in=person_ids))
            update_ratings(person_ids)
        advance(len(person_ids))
    return Rebuilt(len(tables), corrected, rated.count())


def _batches(keys: Sequence[Key]) -> Iterator[Sequence[Key]]:
    return (keys[start : start + timing.BATCH] for start in range(0, len(keys), timing.BATCH))


def _repeat(step: Callable[[], object]) -> None:
    """Repeats `step` until it finds no more to do, or other tasks have waited long enough."""
    until = time.monotonic() + timing.TASK_WORKS_FOR.total_seconds()
    while time.monotonic() < until:
        with throttled():
            if not step():
                return


def _count_missed() -> bool:
    """Counts the oldest results that no task did, and says whether there were any."""
    now = timezone.now()
    checkpoint = Checkpoint.objects.first() or Checkpoint()
    swept_to, full_at = checkpoint.swept_to, checkpoint.full_sweep_at
    full = not full_at or abs(now - full_at) > timing.FULL_SWEEP_EVERY
    results = Result.objects.filter(table__counted=None).order_by("finished_at")
    if swept_to and not full:
        results = results.filter(finished_at__gte=swept_to - timing.SWEEP_OVERLAP)
    missed: dict[str, datetime] = dict(results.values_list("pk", "finished_at")[: timing.BATCH])
    if missed:
        count_games(list(missed))
    # An idle site need not write at every sweep.
    if missed or full or not swept_to or abs(now - swept_to) > timing.SWEEP_OVERLAP:
        with locked() as checkpoint:
            checkpoint.swept_to = min(now, max(missed.values(), default=now))
            checkpoint.full_sweep_at = now if full else checkpoint.full_sweep_at
    return bool(missed)
