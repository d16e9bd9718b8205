"""Has Celery's workers and schedule tell `/healthz` that they are alive."""

import logging
import time
from threading import Thread
from typing import Any

from celery.bootsteps import StartStopStep
from django.conf import settings

from games.site import liveness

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
        liveness.give(queues)
        if settings.REDIS_URL:
            self._timer = parent.timer.call_repeatedly(
                liveness.EVERY_SECONDS, liveness.give, [queues]
            )

    def stop(self, parent: Any) -> None:
        if self._timer:
            self._timer.cancel()

    shutdown = stop


def start_schedule_pulse(**signal: Any) -> None:
    def keep_giving() -> None:
        while True:
            time.sleep(liveness.EVERY_SECONDS)
            liveness.give([liveness.SCHEDULE])

    logger.info("The schedule is running.")
    liveness.give([liveness.SCHEDULE])
    if settings.REDIS_URL:
        Thread(target=keep_giving, name="pulse", daemon=True).start()
