from celery import shared_task

from games.tables.actions import upkeep


@shared_task
def advance(table_id: str, version: int) -> None:
    upkeep.advance(table_id, version)


@shared_task
def sweep() -> None:
    upkeep.sweep()
