"""Real Celery workers and a schedule, on threads of the web process, for a site without Redis."""

from threading import Event, Thread

from celery import Celery
from celery.beat import Scheduler, Service

from config.celery import app, make_app


def start_worker() -> None:
    """Returns once the workers take tasks. Nothing stops them: all that matters is committed."""
    # Nothing waits behind slower work. An app has one choice of queues, hence an app for each.
    # The in-memory broker is polled, which costs an idle server CPU: often only where players wait.
    started = [
        _start(app, "tables", threads=2, poll_seconds=0.05),
        _start(make_app(False), "tournaments", threads=1, poll_seconds=0.05),
        _start(make_app(False), "imports", threads=1, poll_seconds=0.2),
        _start(make_app(False), "prints", threads=1, poll_seconds=0.2),
    ]
    if not all(ready.wait(30) for ready in started):
        raise RuntimeError("The Celery worker did not start.")
    schedule = Service(app, scheduler_cls=Scheduler)  # the default one writes a file
    Thread(target=schedule.start, name="schedule", daemon=True).start()


def _start(celery: Celery, queue: str, threads: int, poll_seconds: float) -> Event:
    celery.conf.broker_transport_options = {"polling_interval": poll_seconds}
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
