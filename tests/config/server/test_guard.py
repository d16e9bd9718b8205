"""What is refused before Django is asked. Most of these tests have no database to ask either."""

import asyncio
import json
from dataclasses import dataclass

import pytest
from asgiref.sync import async_to_sync

from accounts.groups.actions import create_group
from accounts.limits import API_CALLS, FILES, MAX_FORM_BYTES, PAGES, VISITORS_SOCKETS
from accounts.limits.rate_limits import note_caller
from accounts.models import User
from config.server.guard import Guard
from tests.accounts.groups.people import browser, registered

IMPORT = "/admin/decks/collection/import/"


@dataclass
class Answer:
    status: int
    headers: dict
    text: str
    unread: int  # parts of the request's body


async def agreeable_site(scope, receive, send):
    while (message := await receive()).get("more_body"):
        pass
    if message["type"] == "http.request":
        await send({"type": "http.response.start", "status": 200})


def scope_of(kind, path, address="192.0.2.1", **headers):
    lines = [(n.replace("_", "-").encode(), str(text).encode()) for n, text in headers.items()]
    return {"type": kind, "path": path, "client": (address, 1), "headers": lines}


@async_to_sync
async def ask(path="/", parts=(), **headers):
    waiting, sent = [*parts, b""], []

    async def receive():
        return {"type": "http.request", "body": waiting.pop(0), "more_body": bool(waiting)}

    async def send(message):
        sent.append(message)

    await Guard(agreeable_site)(scope_of("http", path, **headers), receive, send)
    start, *rest = sent
    lines = {name.decode(): text.decode() for name, text in start.get("headers", ())}
    return Answer(start["status"], lines, b"".join(m["body"] for m in rest).decode(), len(waiting))


def statuses(count, *path, **headers):
    return [ask(*path, **headers).status for _ in range(count)]


def known(name, language=""):
    note_caller(f"key-of-{name}", User(handle=name), language)
    return {"cookie": f"tablee_session=key-of-{name}", "authorization": f"Bearer key-of-{name}"}


@pytest.mark.parametrize(
    ("path", "limit"), [("/", PAGES), ("/static/a.css", FILES), ("/api/v1/tables", API_CALLS)]
)
def test_one_person_is_stopped_and_their_neighbour_is_not(settings, path, limit):
    settings.LIMIT_FACTOR = 2.5 / limit.each
    assert statuses(4, path, **known("lea")) == [200, 200, 200, 429]
    assert ask(path, address="192.0.2.9", **known("lea")).status == 429
    assert ask(path, **known("sam")).status == 200


def test_too_many_requests_are_explained_as_a_page_a_notice_or_json(settings):
    settings.LIMIT_FACTOR = 1e-9
    lea = known("lea")
    ask(**lea), ask("/api/v1/tables", **lea)
    page, notice = ask(**lea), ask(hx_request="true", accept_language="fr", **lea)
    assert "<h1>Limit reached</h1>" in page.text
    assert "the limit is 1 in 10 seconds. Try again in" in page.text
    assert 1 <= int(page.headers["retry-after"]) <= 10
    assert page.headers["content-security-policy"].startswith("default-src 'self'")
    assert notice.text.startswith('<div id="receipt" hidden>Trop de demandes')
    assert json.loads(ask("/api/v1/tables", **lea).text)["error"]["code"] == "too_many"
    assert "Trop de demandes" in ask(accept_language="en", **known("lea", "fr")).text
    assert ask("/static/a.css", **lea).status == 200


def test_made_up_cookies_use_up_an_address_but_not_for_those_logged_in(settings):
    settings.LIMIT_FACTOR = 4.5 / PAGES.address
    answers = [ask(cookie=f"tablee_session=made-up-{n}").status for n in range(6)]
    assert answers == [200] * 5 + [429]
    assert (ask(**known("lea")).status, ask(address="192.0.2.9").status) == (200, 200)


def test_a_range_of_ipv6_addresses_counts_as_one(settings):
    settings.LIMIT_FACTOR = 1e-9
    addresses = ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", "192.0.2.1", "::ffff:192.0.2.1")
    assert [ask(address=address).status for address in addresses] == [200, 429, 200, 200, 429]


def test_thirty_visitors_at_one_address_all_load_their_pages_and_pictures():
    async def visit(path, pupil):
        scope = scope_of("http", path, cookie=f"tablee_csrf={pupil}")
        await Guard(note)(scope, None, None)

    async def note(scope, receive, send):
        served.append(scope["path"])

    async def lesson():
        for pupil in range(30):
            for path in ["/"] * 50 + ["/emoji/1f43c.svg"] * 200:
                await visit(path, pupil)

    served = []
    asyncio.run(lesson())
    assert len(served) == 30 * 250


@pytest.mark.parametrize(
    ("language", "words"), [("en", "weighs more than 256 KB"), ("fr", "pèse plus de 256")]
)
def test_a_body_declared_too_big_is_refused_unread(language, words):
    answer = ask(content_length=MAX_FORM_BYTES + 1, accept_language=language)
    assert (answer.status, words in answer.text, answer.unread) == (413, True, 1)


def test_a_body_in_chunks_is_read_up_to_the_limit_and_no_further():
    half = bytes(MAX_FORM_BYTES // 2)
    assert ask(parts=[half] * 2).status == 200
    answer = ask("/api/v1/tables", parts=[half] * 9)
    assert (answer.status, answer.unread) == (413, 7)
    assert json.loads(answer.text)["error"]["code"] == "too_large"


def test_only_someone_who_makes_decks_may_send_a_file_and_only_so_big(transactional_db):
    create_group(teacher := registered("Durand"), "CM1", closed=True)
    editor, leader, player = (
        f"tablee_session={browser(person).cookies['tablee_session'].value}"
        for person in (registered("Ed", is_staff=True), teacher, registered("Flo"))
    )
    megabyte = bytes(2**20)
    assert ask(IMPORT, [megabyte] * 50, cookie=editor).status == 200
    assert ask(IMPORT, [megabyte], cookie=leader).status == 200
    assert "more than 50 MB" in ask(IMPORT, [megabyte] * 52, cookie=editor).text
    assert ask("/", [megabyte], cookie=editor).status == 413
    for cookie in (player, "", r'tablee_session="aaaaaaaa\000"'):
        answer = ask(IMPORT, [megabyte], cookie=cookie)
        assert (answer.status, "Log in as a deck editor" in answer.text) == (413, True)


def test_a_content_type_that_names_its_own_codec_is_refused():
    assert ask(content_type="text/plain; a*=nonsense''%41").status == 400


def test_visitors_sockets_are_counted_by_address_while_they_are_open(settings):
    settings.LIMIT_FACTOR = 1.5 / VISITORS_SOCKETS.address

    async def scene():
        closing, sent = asyncio.Event(), asyncio.Queue()
        guard = Guard(lambda *_: closing.wait())

        async def opens(**headers):
            scope = scope_of("websocket", "/ws/lobby/", **headers)
            scope["extensions"] = {"websocket.http.response": {}}
            sockets.append(asyncio.create_task(guard(scope, lambda: asyncio.sleep(0), sent.put)))
            for _ in range(3):
                await asyncio.sleep(0)
            return not sockets[-1].done()

        sockets = []
        assert [await opens() for _ in range(3)] == [True, True, False]
        assert sent.get_nowait()["status"] == 429
        assert b"pages are open from here: the limit is 2" in sent.get_nowait()["body"]
        assert await opens(**known("lea"))
        closing.set()
        await asyncio.gather(*sockets)
        assert not guard.visitors_sockets

    asyncio.run(scene())
