from celery import shared_task

from games.turn_mails import sending


@shared_task
def sweep() -> None:
    sending.sweep()
