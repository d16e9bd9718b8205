"""Has Celery's workers and schedule tell `/healthz` that they are alive."""

import logging
import time
from threading import Thread
from typing import Any

from celery.bootsteps import StartStopStep
from django.conf import settings

from games.site import liveness

logger = logging.getLogger(__name__)


class WorkerLiveness(StartStopStep):
    """Reports on the consumer's own timer, which stops while the worker can take no task."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    _timer: Any = None

    def start(self, parent: Any) -> None:
        queues = [queue.name for queue in parent.task_consumer.queues]
        logger.info("A worker is ready for %s.", ", ".join(queues))
        if parent.app.amqp.queues.consume_from is parent.app.amqp.queues:
            logger.warning("This worker has no --queues, so bots may wait for imports and PDFs.")
        liveness.report(queues)
        if settings.REDIS_URL:
            self._timer = parent.timer.call_repeatedly(
                liveness.EVERY_SECONDS, liveness.report, [queues]
            )

    def stop(self, parent: Any) -> None:
        if self._timer:
            self._timer.cancel()

    shutdown = stop


def start_schedule_liveness(**signal: Any) -> None:
    def keep_reporting() -> None:
        while True:
            time.sleep(liveness.EVERY_SECONDS)
            liveness.report([liveness.SCHEDULE])

    logger.info("The schedule is running.")
    liveness.report([liveness.SCHEDULE])
    if settings.REDIS_URL:
        Thread(target=keep_reporting, name="liveness", daemon=True).start()
