from celery import shared_task
from celery.signals import task_postrun

from accounts.limits import disk
from games.decks.actions.copies import sweep_copies
from games.decks.actions.photo_files import sweep_photos
from games.site.tidying import tidy_up


@shared_task
def sweep() -> None:
    tidy_up()
    sweep_photos()
    sweep_copies()


@task_postrun.connect
def watch_disk(**signal: object) -> None:
    """Sweeps run every few seconds, so the log follows the disk even when nobody is on the site."""
    disk.level()
