from typing import Any

from celery import shared_task

from games.stats.actions import upkeep
from games.tables.actions.changes import send_task


@shared_task
def count_game(table_id: str) -> None:
    upkeep.count_game(table_id)


@shared_task
def sweep() -> None:
    upkeep.sweep()


def hear_of_result(table_id: str, **signal: Any) -> None:
    """Queues the count without retrying, since the last move waits. The sweep covers a loss."""
    send_task("games.stats.tasks.count_game", (table_id,), wait=0)
