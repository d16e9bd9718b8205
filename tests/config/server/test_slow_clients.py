"""Clients that stop sending or reading, on the real protocols, with the clock turned by hand."""

import asyncio
import io
import socket
from contextlib import asynccontextmanager, suppress

import pytest
import uvicorn
from asgiref.sync import async_to_sync
from uvicorn.server import ServerState

from accounts.downloads import Download
from config.server.http_protocol import MAX_PIPELINED, PROGRESS_BYTES, BoundedHttp
from config.server.websocket_protocol import MAX_UNSENT_BYTES, BoundedWebSocket

GET = b"GET / HTTP/1.1\r\nhost: a\r\n\r\n"
POST = b"POST / HTTP/1.1\r\nhost: a\r\ncontent-length: 200000\r\n\r\n"
HANDSHAKE = (
    b"GET / HTTP/1.1\r\nhost: a\r\nupgrade: websocket\r\nconnection: upgrade\r\n"
    b"sec-websocket-version: 13\r\nsec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


async def thinks_for_ever(scope, receive, send):
    while (await receive())["type"] != "http.disconnect":
        pass


def answers(size):
    async def site(scope, receive, send):
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body", "body": bytes(size)})

    return site


@asynccontextmanager
async def connected(site, **options):
    """Gives the server's end. The client's reads nothing."""
    config = uvicorn.Config(site, ws=BoundedWebSocket, log_config=None, access_log=False, **options)
    ours, theirs = socket.socketpair()
    state = ServerState()
    with theirs:
        transport, server = await asyncio.get_running_loop().connect_accepted_socket(
            lambda: BoundedHttp(config, state, {}), ours
        )
        yield server
        transport.abort()
        await asyncio.gather(*state.tasks)


@async_to_sync
async def is_dropped(site, *between_checks):
    async with connected(site) as server:
        for data in between_checks:
            server.data_received(data)
            await asyncio.sleep(0)
            server.check()
        return server.transport.is_closing()


def test_a_client_that_never_ends_its_request_is_dropped_at_the_second_check():
    assert not is_dropped(thinks_for_ever, b"GET / HT")
    assert is_dropped(thinks_for_ever, b"", b"")
    assert is_dropped(thinks_for_ever, b"GET / HT", b"T")
    assert is_dropped(thinks_for_ever, POST, b"a trickle")
    assert is_dropped(answers(1), GET, b"\r\n", b"\r\n")


def test_a_slow_upload_and_a_slow_answer_are_waited_for():
    assert not is_dropped(thinks_for_ever, POST, *[bytes(PROGRESS_BYTES)] * 5)
    assert not is_dropped(thinks_for_ever, GET, b"", b"", b"")


def test_a_client_that_does_not_read_its_answer_is_dropped():
    assert is_dropped(answers(5_000_000), GET, b"")


def test_requests_cannot_pile_up_on_one_connection():
    assert is_dropped(answers(1), GET * (MAX_PIPELINED + 2))


def test_a_socket_that_is_not_read_is_dropped_once_a_megabyte_waits():
    waiting = []

    async def scene():
        async def chatterbox(scope, receive, send):
            await receive()
            await send({"type": "websocket.accept"})
            with suppress(OSError, RuntimeError):
                for _ in range(1000):
                    await send({"type": "websocket.send", "text": "a" * 10_000})
                    waiting.append(server.transport.get_write_buffer_size())
                    await asyncio.sleep(0)
            dropped.set_result(server.transport.is_closing())

        dropped = asyncio.get_running_loop().create_future()
        async with connected(chatterbox) as server:
            server.data_received(HANDSHAKE)
            return await asyncio.wait_for(dropped, 30)

    assert asyncio.run(scene())
    assert MAX_UNSENT_BYTES < max(waiting) < MAX_UNSENT_BYTES + 30_000


@pytest.mark.parametrize("cause", ["no answer to a ping", "its consumer has ended"])
def test_closing_a_socket_does_not_wait_for_a_client_that_does_not_read(cause):
    async def scene():
        async def site(scope, receive, send):
            await receive()
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.send", "text": "a" * (MAX_UNSENT_BYTES - 1000)})
            unsent.append(server.transport.get_write_buffer_size())
            if cause == "no answer to a ping":
                await receive()

        ping = 0.01 if cause == "no answer to a ping" else None
        async with connected(site, ws_ping_interval=ping, ws_ping_timeout=ping) as server:
            server.data_received(HANDSHAKE)
            assert server.watch.cancelled()  # or the checks on HTTP would drop the socket
            protocol = server.transport.get_protocol()
            protocol.close_timeout /= 1000
            async with asyncio.timeout(30):
                while protocol in server.connections:
                    await asyncio.sleep(0.01)

    unsent = []
    asyncio.run(scene())
    assert unsent[0] > 0


@pytest.mark.parametrize(
    ("protocol", "own"), [(BoundedHttp, {"check", "refuse_head"}), (BoundedWebSocket, set())]
)
def test_uvicorn_still_has_every_method_that_is_overridden(protocol, own):
    methods = {name for name, value in vars(protocol).items() if callable(value)}
    assert {name for name in methods if not hasattr(protocol.__base__, name)} == own


def test_a_download_is_read_from_its_file_no_faster_than_it_is_sent():
    async def first_block():
        return await anext(aiter(Download(file)))

    file = io.BytesIO(bytes(4 * Download.block_size))
    assert len(async_to_sync(first_block)()) == file.tell() == Download.block_size
