"""The background task of a web process, which records whether the process keeps up."""

import asyncio
import logging
import time
from typing import Any

from django.db import Error as DatabaseError

from accounts.limits import disk
from accounts.live import threads
from games.tables import timing
from games.tables.actions.outages import note_serving

logger = logging.getLogger(__name__)


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    watching = asyncio.create_task(watch_load())
    await send({"type": "lifespan.startup.complete"})
    await receive()
    watching.cancel()
    await send({"type": "lifespan.shutdown.complete"})


async def watch_load() -> None:
    """Measures how late each round is, which shows a busy event loop or a busy database."""
    every, slow = timing.SERVING_EVERY.total_seconds(), timing.SLOW_AFTER.total_seconds()
    delay, worst = 0.0, 0.0
    while True:
        began = time.monotonic()
        try:
            await threads.write(note_serving, delay > slow or disk.is_full())
        except DatabaseError as error:  # clocks stop for want of the note, and others log the cause
            disk.note_failure(error)
        except Exception:  # were this task to die, clocks would stop for good
            logger.exception("The server could not note its load")
        await asyncio.sleep(every)
        delay = max(time.monotonic() - began - every, threads.longest_wait())
        if delay > slow:
            if not worst:
                logger.warning("The server is overloaded: pages wait, and clocks are stopped.")
            worst = max(worst, delay)
        elif worst:
            logger.warning("The server has caught up. The longest wait was %.0f s.", worst)
            worst = 0
