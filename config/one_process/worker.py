"""A real Celery worker and schedule, on threads of the web process."""

from threading import Event, Thread

from celery.beat import Scheduler, Service

from config.celery import app


def start_worker() -> None:
    """Returns once the worker takes tasks. Nothing stops it: all that matters is committed."""
    ready = Event()
    worker = app.WorkController(
        pool_cls="threads",
        concurrency=2,
        prefetch_multiplier=0,  # unlimited: acknowledgements wait for the next message
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
        ready_callback=lambda consumer: ready.set(),
    )
    Thread(target=worker.start, name="worker", daemon=True).start()
    if not ready.wait(30):
        raise RuntimeError("The Celery worker did not start.")
    schedule = Service(app, scheduler_cls=Scheduler)  # the default one writes a file
    Thread(target=schedule.start, name="schedule", daemon=True).start()
