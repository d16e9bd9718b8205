"""The Celery app: `celery -A config worker` and `celery -A config beat` find it here."""

from celery import Celery

from games.tables.timing import SWEEP_EVERY

app = Celery("tablee")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.add_periodic_task(
    SWEEP_EVERY.total_seconds(), app.signature("games.tables.tasks.sweep"), name="sweep"
)
