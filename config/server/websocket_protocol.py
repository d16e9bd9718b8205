"""uvicorn's WebSocket protocol, made to drop clients that stop reading.

uvicorn would wait for them for ever, and has no setting against it. So this overrides methods that
it does not document: it has an upper bound, and tests/config/server/test_slow_clients.py fails if
they change.
"""

import asyncio

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

MAX_UNSENT_BYTES = 1_000_000  # beyond what the system itself holds for a socket


class BoundedWebSocket(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport.set_write_buffer_limits(MAX_UNSENT_BYTES)

    def pause_writing(self) -> None:
        """Nothing is lost: a client that comes back catches up by version."""
        self.loop.call_soon(self.transport.abort)

    # After these two, uvicorn closes the transport, which first waits until all is sent.

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()

    def on_task_complete(self, task: asyncio.Task[None]) -> None:
        super().on_task_complete(task)
        if self.transport.get_write_buffer_size():
            self.loop.call_later(self.close_timeout, self.transport.abort)
