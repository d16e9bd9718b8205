"""Background work that moves a tournament on. All is safe to run twice, or twice at once.

Nothing is remembered between steps: each reads under the lock what is left to do, and commits.
"""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.tables import timing as tables
from games.tables.actions import managing
from games.tables.actions.outages import clocks_are_stopped, put_off, sweep_is_late
from games.tournaments import timing
from games.tournaments.actions import rounds
from games.tournaments.actions.changes import locked, log, meetings_of, publish, schedule
from games.tournaments.actions.organising import call_off
from games.tournaments.actions.repeating import repeat
from games.tournaments.models import LogKind, Meeting, Phase, Tournament


def advance(tournament_id: str) -> None:
    while tournament := Tournament.objects.live().filter(pk=tournament_id).first():
        if tournament.phase != Phase.PLAYING and _is_due(tournament):
            rounds.pair_next(tournament)  # slow, so before the lock, under which it is cached
        with locked(tournament_id) as tournament:
            if not _step(tournament):
                return


def _step(tournament: Tournament) -> bool:
    """Does the next thing that is due, and says whether there was one."""
    if not tournament.is_live:
        return False
    if tournament.phase == Phase.PLAYING:
        if rounds.count_results(tournament):
            return True
        if not tournament.paused_at and rounds.open_tables(tournament):
            return True
        if tournament.stopping and rounds.stop_tables(tournament):
            return True
        if not meetings_of(tournament).awaited().exists():
            rounds.end_round(tournament)
            return True
    if not _is_due(tournament):
        return False
    if tournament.phase == Phase.PLAYING and (clocks_are_stopped() or sweep_is_late()):
        return False
    if _is_due(tournament, since=timing.DOWN_AFTER):
        # The server was down, and nobody must be absent for that: pages get time to reconnect.
        tournament.deadline = timezone.now() + tables.TIME_TO_RETURN
        publish(tournament)
    elif tournament.phase == Phase.PLAYING:
        rounds.stop_tables(tournament)
        log(tournament, LogKind.TIMED_OUT)
        publish(tournament)
    else:
        rounds.begin_round(tournament)
    return True


def _is_due(tournament: Tournament, since: timedelta = -tables.EARLY_ENOUGH) -> bool:
    if tournament.paused_at or not tournament.deadline:
        return False
    return tournament.deadline + since <= timezone.now()


def give_time_back(lost: timedelta) -> None:
    """Extends each round's time limit after an outage. A start or a rest is not put off."""
    phases = [Phase.PLAYING, Phase.RESTING] if lost < timedelta() else [Phase.PLAYING]
    timed = Tournament.objects.filter(phase__in=phases, paused_at=None).exclude(deadline=None)
    for tournament_id in list(timed.values_list("pk", flat=True)):
        with locked(tournament_id) as tournament:
            if tournament.deadline and timed.contains(tournament):
                longest = timedelta(minutes=tournament.round_minutes or 0)
                tournament.deadline = put_off(tournament.deadline, lost, longest)
                managing.postpone(tournament.manager_key, tournament.deadline)
                publish(tournament)


def sweep() -> None:
    """Queues again any task that was lost, and cancels forgotten tournaments."""
    now, live = timezone.now(), Tournament.objects.live()
    near = live.filter(paused_at=None, deadline__lte=now + timing.SWEEP_EVERY)
    for tournament_id, deadline in near.values_list("pk", "deadline"):
        schedule(tournament_id, deadline)

    own = Meeting.objects.filter(round__tournament=OuterRef("pk"))
    unfinished = Q(Exists(own.to_open()), paused_at=None) | Q(Exists(own.to_count()))
    behind = live.filter(
        unfinished | Q(stopping=True) | ~Exists(own.awaited()), phase=Phase.PLAYING
    )
    for tournament_id in behind.values_list("pk", flat=True):
        schedule(tournament_id)

    waiting = Q(deadline=None) | Q(paused_at__isnull=False)
    forgotten = live.filter(waiting, changed_at__lt=now - timing.FORGOTTEN_AFTER)
    for tournament_id in list(forgotten.values_list("pk", flat=True)):
        with locked(tournament_id) as tournament:
            if forgotten.filter(pk=tournament_id).exists():
                log(tournament, LogKind.FORGOTTEN)
                call_off(tournament)
                repeat(tournament)
