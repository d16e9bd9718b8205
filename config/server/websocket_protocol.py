"""uvicorn's WebSocket protocol, made to drop clients that stop reading.

uvicorn would wait for them for ever, and has no setting against it. So this overrides methods that
it does not document: it has an upper bound, and tests/config/server/test_slow_clients.py fails if
they change. Its compression is for all frames or none, so that is replaced too:
tests/live/browser/test_weight.py fails without it.
"""

import asyncio
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import (
    PerMessageDeflate,
    ServerPerMessageDeflateFactory,
)
from websockets.frames import Frame

MAX_UNSENT_BYTES = 1_000_000  # beyond what the system itself holds for a socket
# A frame that fits in a first burst of packets arrives no sooner for being compressed.
COMPRESSED_FROM_BYTES = 8_000


class _LargeFramesOnly(PerMessageDeflate):
    def encode(self, frame: Frame) -> Frame:
        return super().encode(frame) if len(frame.data) >= COMPRESSED_FROM_BYTES else frame


class _Compression(ServerPerMessageDeflateFactory):
    """No frame is compressed against an earlier one, so an idle socket keeps no dictionary."""

    def __init__(self) -> None:
        super().__init__(True, True, 12, 12, {"level": 1, "memLevel": 5})

    def process_request_params(self, params: Any, accepted_extensions: Any) -> Any:
        answer, agreed = super().process_request_params(params, accepted_extensions)
        bits = agreed.remote_max_window_bits, agreed.local_max_window_bits
        return answer, _LargeFramesOnly(True, True, *bits, self.compress_settings)


_COMPRESSION = _Compression()


class BoundedWebSocket(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.conn.available_extensions = [_COMPRESSION]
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
