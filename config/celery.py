"""The Celery app: `celery -A config worker` and `celery -A config beat` find it here."""

from celery import Celery
from celery.signals import beat_init

from config.pulse import WorkerPulse, start_schedule_pulse
from games.decks import timing as decks
from games.stats import timing as stats
from games.tables import timing as tables
from games.tournaments import timing as tournaments


def make_app(set_as_current: bool = True) -> Celery:
    made = Celery("tablee", set_as_current=set_as_current)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.autodiscover_tasks()
    made.conf.worker_redirect_stdouts = False  # a printed mail holds a link, and is no log
    made.steps["consumer"].add(WorkerPulse)
    return made


app = make_app()
beat_init.connect(start_schedule_pulse)
timings = {"tables": tables, "decks": decks, "stats": stats, "tournaments": tournaments}
for room, timing in timings.items():
    sweep = app.signature(f"games.{room}.tasks.sweep")
    app.add_periodic_task(timing.SWEEP_EVERY.total_seconds(), sweep, name=f"sweep {room}")
# Often, since the schedule starts afresh with a server that may be on for one lesson only.
app.add_periodic_task(5 * 60, app.signature("games.site.tasks.sweep"), name="sweep site")
