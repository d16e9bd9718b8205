from celery import shared_task

from games.learning import upkeep


@shared_task
def log_game(table_id: str) -> None:
    upkeep.log_game(table_id)


@shared_task
def sweep() -> None:
    upkeep.sweep()
