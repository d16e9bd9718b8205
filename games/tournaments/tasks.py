from celery import shared_task

from games.tournaments.actions import upkeep


@shared_task
def advance(tournament_id: str) -> None:
    upkeep.advance(tournament_id)


@shared_task
def sweep() -> None:
    upkeep.sweep()
