"""Kombu's in-memory broker, woken by each message.

As it comes it polls, which trades a bot's promptness against an idle server's CPU.
"""

import time
from queue import Empty
from threading import Condition
from typing import Any

from kombu.transport import memory

_posted = Condition()


class Channel(memory.Channel):
    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        with _posted:
            super()._put(queue, message, **kwargs)
            _posted.notify_all()


class Transport(memory.Transport):
    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None, **kwargs: Any) -> None:
        assert self.cycle
        give_up = time.monotonic() + (timeout or 1)
        with _posted:
            while True:
                try:
                    self.cycle.get(self._deliver)
                except Empty:
                    if not _posted.wait(give_up - time.monotonic()):
                        raise TimeoutError from None
                else:
                    return
