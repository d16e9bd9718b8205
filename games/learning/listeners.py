"""What becomes of answers when a game ends, and when an account does."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import person_erased
from games.learning.models import Answer, Attempt, Progress, Revision
from games.tables.actions.changes import send_task
from games.tables.signals import game_finished


@receiver(game_finished)
def hear_of_result(table_id: str, **kwargs: Any) -> None:
    """Only queues the work, since the last move waits. The sweep covers a loss."""
    send_task("games.learning.tasks.log_game", (table_id,), wait=0)


@receiver(person_erased)
def forget_answers(person: User, **kwargs: Any) -> None:
    """Their row stays, so nothing cascades."""
    for model in (Attempt, Revision, Answer, Progress):
        model._default_manager.filter(person=person).delete()
