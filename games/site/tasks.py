from celery import shared_task

from games.site.tidying import tidy_up


@shared_task
def sweep() -> None:
    tidy_up()
