"""Real Celery workers and a schedule, on threads of the web process."""

from threading import Event, Thread

from celery import Celery
from celery.beat import Scheduler, Service

from config.celery import app, make_app


def start_worker() -> None:
    """Returns once the workers take tasks. Nothing stops them: all that matters is committed."""
    # Nothing waits behind slower work. An app has one choice of queues, hence an app for each.
    started = [_start(app, "tables", threads=2)]
    others = ("tournaments", "imports", "prints")
    started += (_start(make_app(False), queue, threads=1) for queue in others)
    if not all(ready.wait(30) for ready in started):
        raise RuntimeError("The Celery worker did not start.")
    schedule = Service(app, scheduler_cls=Scheduler)  # the default one writes a file
    Thread(target=schedule.start, name="schedule", daemon=True).start()


def _start(celery: Celery, queue: str, threads: int) -> Event:
    ready = Event()
    worker = celery.WorkController(
        hostname=queue,
        queues=[queue],
        pool_cls="threads",
        concurrency=threads,
        prefetch_multiplier=0,  # unlimited: acknowledgements wait for the next message
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
        ready_callback=lambda consumer: ready.set(),
    )
    Thread(target=worker.start, name=f"{queue} worker", daemon=True).start()
    return ready
