"""Has Celery's workers and schedule tell `/healthz` that they are alive."""

import logging
import time
from threading import Thread
from typing import Any

from celery.bootsteps import StartStopStep
from django.conf import settings

from games.site import pulses

logger = logging.getLogger(__name__)


class WorkerPulse(StartStopStep):
    """On the consumer's own timer, so that it stops while the worker takes no task."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    _timer: Any = None

    def start(self, parent: Any) -> None:
        queues = [queue.name for queue in parent.task_consumer.queues]
        logger.info("A worker is ready for %s.", ", ".join(queues))
        if parent.app.amqp.queues.consume_from is parent.app.amqp.queues:
            logger.warning("This worker has no --queues, so bots may wait for imports and PDFs.")
        pulses.give(queues)
        if settings.REDIS_URL:
            self._timer = parent.timer.call_repeatedly(pulses.EVERY_SECONDS, pulses.give, [queues])

    def stop(self, parent: Any) -> None:
        if self._timer:
            self._timer.cancel()

    shutdown = stop


def start_schedule_pulse(**signal: Any) -> None:
    def keep_giving() -> None:
        while True:
            time.sleep(pulses.EVERY_SECONDS)
            pulses.give([pulses.SCHEDULE])

    logger.info("The schedule is running.")
    pulses.give([pulses.SCHEDULE])
    if settings.REDIS_URL:
        Thread(target=keep_giving, name="pulse", daemon=True).start()
