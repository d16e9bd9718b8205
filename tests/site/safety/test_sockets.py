"""Every socket checks where it was opened from, and takes any frame without harm."""

import json
from collections import defaultdict
from contextlib import asynccontextmanager

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from uvicorn.protocols.utils import ClientDisconnected

from accounts.limits.rate_limits import recognised
from accounts.models import User
from accounts.tokens.actions import make_token, revoke
from config.asgi import application
from games.api.stream import StreamConsumer
from games.decks.models import Card, Family
from games.site.lobby import LobbyConsumer
from tests.accounts.groups.people import browser, registered
from tests.site.permissions import SOCKETS
from tests.site.safety.bad_values import MARKUP, MIXED, UNESCAPED, some, spoilt
from tests.site.safety.conftest import mark
from tests.site.test_permissions import lines
from tests.tables.helpers import playing, poker

ASK = {"type": "ask", "card": "A3", "target": 1}


class Socket(ApplicationCommunicator):
    async def say(self, frame):
        await self.send_input({"type": "websocket.receive", "text": json.dumps(frame)})

    async def until(self, words, heard=""):
        """All that it is sent, up to the frame that holds these."""
        while words not in heard:
            message = await self.receive_output(30)
            assert message["type"] == "websocket.send", message
            heard += message["text"]
        return heard


@asynccontextmanager
async def opened(path, query=b"language=en", **headers):
    headers = {"host": "localhost", "origin": "http://localhost"} | headers
    scope = {"type": "websocket", "path": path, "query_string": query}
    scope["headers"] = [(n.encode(), text.encode("latin-1")) for n, text in headers.items() if text]
    socket = Socket(application, scope)
    await socket.send_input({"type": "websocket.connect"})
    socket.answer = await socket.receive_output(30)
    yield socket
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(30)


@async_to_sync
async def handshake(path, **request):
    async with opened(path, **request) as socket:
        return socket.answer.get("status") or socket.answer["type"].removeprefix("websocket.")


def cookie_of(person):
    return f"tablee_session={browser(person).cookies['tablee_session'].value}"


@pytest.mark.parametrize(
    "request_",
    [
        {"origin": ""},
        {"origin": "null"},
        {"origin": "http://localhost:81"},
        {"origin": "http://localhost.elsewhere.test"},
        {"origin": "http://elsewhere.test", "host": "elsewhere.test"},
    ],
)
def test_no_pages_socket_opens_from_another_site(request_):
    paths = {path.format_map(defaultdict(lambda: "1")) for [path], _ in lines(SOCKETS)}
    assert {handshake(path, **request_) for path in paths} == {"close"}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("where", ["page", "socket"])
def test_a_dead_cookie_is_counted_as_a_visitors_after_one_use(lea, client, where):
    (hers := browser(lea)).get("/")
    key = client.cookies["tablee_session"] = hers.cookies["tablee_session"].value
    hers.logout()
    assert recognised(key)
    client.get("/") if where == "page" else handshake("/ws/lobby/", cookie=f"tablee_session={key}")
    assert not recognised(key)


@pytest.mark.django_db(transaction=True)
def test_a_revoked_token_stops_using_up_its_persons_limit(lea, sam):
    path, secret = f"/api/v1/tables/{playing(lea, sam).id}/stream", make_token(lea)
    assert handshake(path, authorization=f"Bearer {secret}") == "accept"
    revoke(lea.tokens.get())
    assert recognised(secret)
    assert handshake(path, authorization=f"Bearer {secret}") == 401
    assert not recognised(secret)


@pytest.mark.django_db(transaction=True)
def test_the_stream_speaks_the_language_of_its_handshake(lea, sam):
    path = f"/api/v1/tables/{playing(lea, sam).id}/stream"
    headers = {"authorization": f"Bearer {make_token(lea)}", "accept-language": "fr"}

    @async_to_sync
    async def refusal():
        async with opened(path, **headers) as socket:
            await socket.say({})
            return await socket.until("error")

    assert "is missing" not in (heard := refusal())
    assert "manque" in heard


def test_an_odd_handshake_does_no_harm_and_a_cookie_opens_no_programs_socket(transactional_db):
    flo = registered("Flo")
    for cookie in (r'tablee_session="aaaaaaaa\000"', "tablee_session=\xff" * 9, "=;;\xe9"):
        assert handshake("/ws/lobby/", cookie=cookie) == "accept"
    for query in (b"language=%00&stamp=%ff", b"\xff"):
        assert handshake("/ws/lobby/", query=query) == "accept"
    assert handshake("/ws/lobby/", query=b"a&" * 10_001) == "close"
    token = f"Bearer {make_token(flo)}"
    assert handshake(f"/api/v1/tables/{MIXED}/stream", authorization=token) == 404
    assert handshake("/api/v1/tables/1/stream", authorization="Bearer \xff\0") == 401
    assert handshake("/api/v1/tables/1/stream", cookie=cookie_of(flo)) == 401


def test_odd_frames_are_answered_and_names_stay_text_as_moves_are_relayed(
    transactional_db, lea, sam, stranger
):
    mark(Family.objects, "name")
    mark(Card.objects, "name")
    User.objects.update(display_name=MARKUP)
    games = [(playing(lea, sam), ASK), (poker(lea, sam, stranger), {"type": "take"})]
    cookie = cookie_of(lea)

    @async_to_sync
    async def play(table, move):
        sound = {"version": table.version, "move": json.dumps(move)}
        moves = [sound | {"move": json.dumps(odd)} for odd in spoilt(move)]
        async with opened(f"/ws/tables/{table.id}/", cookie=cookie) as socket:
            heard = await socket.until('id="screen"')
            for frame in some([*spoilt(sound), *moves], 40):
                await socket.say(frame)
                heard += await socket.until('id="receipt"')
            await socket.say(sound)
            return await socket.until(f'data-version="{table.version + 1}"', heard)

    for table, move in games:
        heard = play(table, move)
        assert "&lt;zz" in heard
        assert not UNESCAPED.search(heard)


def test_a_program_is_told_of_each_odd_frame_and_of_one_socket_too_many(
    transactional_db, sam, monkeypatch
):
    flo = registered("Flo")
    path = f"/api/v1/tables/{playing(flo, sam).id}/stream"
    token = {"authorization": f"Bearer {make_token(flo)}"}
    monkeypatch.setattr(StreamConsumer, "max_sockets", 1)

    @async_to_sync
    async def codes():
        found = set()
        async with opened(path, b"since=" + b"9" * 30, **token) as socket:
            await socket.until("legal")
            for frame in some(spoilt({"version": 1, "move": ASK | {"card": "A1"}}), 60):
                await socket.say(frame)
                found.add(json.loads(await socket.until("error"))["error"]["code"])
            async with opened(path, **token) as second:
                return found, second.answer["status"]

    assert codes() == ({"invalid", "illegal", "stale"}, 429)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("room", "answer"), [(True, "websocket.accept"), (False, "websocket.http.response.start")]
)
def test_leaving_during_the_handshake_is_no_failure(room, answer, monkeypatch, caplog):
    monkeypatch.setattr(LobbyConsumer, "has_room", lambda _: room)
    headers = [(b"host", b"localhost"), (b"origin", b"http://localhost")]
    scope = {"type": "websocket", "path": "/ws/lobby/", "query_string": b"", "headers": headers}
    events, sent = ["websocket.connect", "websocket.disconnect"], []

    async def receive():
        return {"type": events.pop(0)}

    async def send(message):
        sent.append(message["type"])
        raise ClientDisconnected

    async_to_sync(application.__call__)(scope, receive, send)
    assert (sent, "A socket failed" in caplog.text) == ([answer], False)
