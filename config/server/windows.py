"""The event loop on Windows, where there is no uvloop.

Python's own closes the listening socket for good when one client hangs up while being accepted,
as a phone on a weak wifi does. Its other loop holds only 512 sockets.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from socket import socket
from typing import Any

PAUSE_SECONDS = 0.01  # so that an error that lasts does not spin


async def next_client(accept: Callable[[socket], Awaitable[Any]], listener: socket) -> Any:
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(PAUSE_SECONDS)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(next_client(super().accept, listener))

    def new_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(report_unless_hung_up)
        return loop


def report_unless_hung_up(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Windows' loop would log a traceback for many a page that is merely closed."""
    error = context.get("exception")
    name_deleted = getattr(error, "winerror", None) == 64  # its word for a reset, while accepting
    if not (isinstance(error, ConnectionResetError | ConnectionAbortedError) or name_deleted):
        loop.default_exception_handler(context)
