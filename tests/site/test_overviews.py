"""Home and tournament pages are read once for all, and rendered again only after a change."""

import asyncio
import gc
import json
import re
from collections import Counter
from contextlib import AsyncExitStack
from threading import Event

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.db import connection
from django.test.utils import CaptureQueriesContext
from httpx import ASGITransport, AsyncClient

from accounts.actions import rename
from accounts.groups.actions import create_group
from accounts.live import consumers, fanout, threads
from accounts.live.fanout import PAGE_CHANGED, Fanout, Inbox
from accounts.models import Group, Membership
from config.asgi import application
from games.site import lobby
from games.tables.actions import attendance
from games.tables.live import consumers as table_consumers
from games.tables.live import overviews
from games.tables.pages.rendering import Renderer
from games.tournaments.actions import entering, organising
from games.tournaments.pages import data
from tests.accounts.groups.people import browser, registered
from tests.config.server.test_overload import until
from tests.site.safety.test_sockets import ASK, cookie_of, opened
from tests.tables.helpers import ask, finish, now, playing, waiting
from tests.tournaments import running

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    monkeypatch.setattr(overviews, "REST_SECONDS", 0)
    monkeypatch.setattr("accounts.live.heartbeats.REST_SECONDS", 0)


@pytest.fixture
def rendered(monkeypatch):
    """How many times each template has been."""
    counts, render = Counter(), Renderer.render

    def counting(renderer, template, context):
        counts[template] += 1
        return render(renderer, template, context)

    monkeypatch.setattr(Renderer, "render", counting)
    return counts


def stamp_in(html):
    return re.search(r'data-stamp="(.*?)"', html)[1]


def has_changed(person, change):
    """Whether a home page that polls is rendered again after it."""
    client = browser(person)
    stamp = stamp_in(client.get("/").text)
    change()
    return {200: True, 204: False}[client.get("/lobby/", {"stamp": stamp}).status_code]


def test_a_home_page_changes_with_what_it_lists_and_with_nothing_else(lea, sam, stranger):
    private, public = playing(lea, sam), playing(lea, sam, public=True)
    teacher = registered("Durand")
    club = Group.objects.create(name="CM1", closed=True)
    cup = running.set_up(teacher)
    for person, change, expected in [
        (stranger, lambda: ask(public, lea, "A3", 1), False),
        (lea, lambda: ask(private, lea, "A3", 1), False),
        (stranger, lambda: waiting(lea, people=2), False),
        (stranger, lambda: attendance.pause(private.id, lea, True), False),
        (sam, lambda: attendance.pause(private.id, lea, False), True),
        (stranger, lambda: finish(private), False),
        (None, lambda: waiting(lea, people=2, public=True), True),
        (stranger, lambda: rename(sam, "Samuel"), True),
        (stranger, lambda: entering.enter(cup.id, lea), False),
        (stranger, lambda: entering.enter(cup.id, stranger), True),
        (stranger, lambda: organising.cancel(cup.id, teacher), True),
        (None, lambda: running.set_up(teacher, access="anyone"), True),
        (None, lambda: Membership.objects.create(group=club, person=sam), True),
        (stranger, lambda: Membership.objects.create(group=club, person=stranger), True),
        (lea, lambda: finish(public), True),
        (stranger, lambda: finish(playing(stranger, bots=["easy"])), True),
    ]:
        assert has_changed(person, change) == expected, change.__code__.co_firstlineno


def test_a_clubs_table_leaves_its_home_pages_when_a_player_joins_a_closed_class(lea, sam, stranger):
    club = create_group(registered("Durand"), "Club", closed=False)
    for person in (lea, sam, stranger):
        Membership.objects.create(group=club, person=person)
    table, closed = playing(lea, sam, public=True), Group.objects.create(name="CM1", closed=True)
    type(table).objects.update(group=club)
    assert table.id in browser(stranger).get("/").text
    assert has_changed(stranger, lambda: Membership.objects.create(group=closed, person=sam))
    assert table.id not in browser(stranger).get("/").text


def test_public_lists_are_read_once_and_ones_own_table_is_left_out_of_them(
    lea, sam, stranger, monkeypatch
):
    readings, read = [], lobby.shown_tables
    monkeypatch.setattr(lobby, "shown_tables", lambda reach: readings.append(1) or read(reach))
    table = waiting(lea, people=2, public=True)
    offered = [table.code in browser(person).get("/").text for person in (lea, sam, stranger, None)]
    assert (offered, len(readings)) == ([False, True, True, True], 1)


def test_heartbeats_of_idle_pages_render_nothing_and_a_lost_hint_is_made_up_for(lea, sam, rendered):
    cup = running.set_up(sam, [lea], access="anyone")
    paths, cookie = ["/ws/lobby/", f"/ws/tournaments/{cup.id}/"], cookie_of(lea)

    @async_to_sync
    async def listen():
        async with AsyncExitStack() as stack:
            pages = [await stack.enter_async_context(opened(p, cookie=cookie)) for p in paths]
            for page in pages:
                await page.until('id="metadata"')
            rendered.clear()
            for page in pages * 3:
                await page.say({"type": "ping"})
                await page.until(consumers.NOTHING_NEW)
                assert await page.receive_nothing(0.05)
            idle = dict(rendered)
            await sync_to_async(type(cup).objects.update)(name="Renamed", revision=99)
            for page in pages:
                await page.say({"type": "ping"})
                await page.until("Renamed")
            return idle

    assert listen() == {}


def test_whoever_leaves_a_group_loses_its_tournaments_page_at_the_next_heartbeat(lea):
    club = create_group(teacher := registered("Durand"), "Club", closed=False)
    Membership.objects.create(group=club, person=lea)
    path, cookie = f"/ws/tournaments/{running.set_up(teacher, group=club).id}/", cookie_of(lea)

    @async_to_sync
    async def listen():
        async with opened(path, cookie=cookie) as page:
            await page.until('id="metadata"')
            await sync_to_async(Membership.objects.filter(person=lea).delete)()
            await page.say({"type": "ping"})
            while (message := await page.receive_output(30))["type"] == "websocket.send":
                assert message["text"] == consumers.NOTHING_NEW
            return message["code"]

    assert listen() == consumers.RELOAD


def test_standings_are_rendered_once_for_all_but_for_ones_own_row(decks, rendered):
    people = running.guests(8)
    cup = running.play_round(running.started(registered("Durand"), people))
    pages = [browser(person).get(running.url(cup)).text for person in people]
    assert rendered["tournaments/_row.html"] <= 2 * len(people)
    assert rendered["tournaments/_heading.html"] <= 1
    for person, page in zip(people, pages, strict=True):
        [own] = re.findall(r'<li class="own">.*?</li>', page, re.DOTALL)
        assert f">{person.display_name}<" in own


def test_a_large_rounds_standings_may_lag_but_not_its_end(decks, monkeypatch):
    monkeypatch.setattr(data, "LARGE_FIELD", 4)
    monkeypatch.setattr(data.timing, "LARGE_DATA_KEPT_SECONDS", 600)
    cup = running.started(registered("Durand"), running.guests(8))
    first = data.cached_data(cup)
    running.decide(running.tables(cup)[0])
    assert data.cached_data(running.work(cup)) is first
    assert all(
        table[0].place for table in data.cached_data(running.play_round(cup)).rounds[0].tables
    )


def test_an_unchanged_table_is_polled_without_writing_or_reading_its_game(lea, sam, rendered):
    client, url = browser(lea), f"/tables/{playing(lea, sam).id}/screen/"
    stamp = stamp_in(client.get(url).text)
    rendered.clear()
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url, {"stamp": stamp}).status_code == 204
    assert ([query["sql"][:6] for query in queries], rendered) == (["SELECT"] * 5, {})


@pytest.mark.parametrize("path", ["/", "/lobby/", "{cup}", "{cup}screen/"])
def test_these_pages_are_compressed(lea, path):
    path = path.format(cup=running.url(running.set_up(lea)))
    assert browser(lea).get(path, headers={"Accept-Encoding": "gzip"})["Content-Encoding"] == "gzip"


def test_a_burst_of_hints_reaches_a_page_as_two(monkeypatch):
    monkeypatch.setattr(fanout, "HINT_PERIOD", 0.05)

    async def burst():
        board, inbox = await Fanout.open(), Inbox()
        await board.join(["burst"], inbox)
        for _ in range(200):
            board.post({"type": PAGE_CHANGED, "group": "burst"})
        first, last = await inbox.get(), await asyncio.wait_for(inbox.get(), 30)
        await asyncio.sleep(0.15)
        return first["at"] < last["at"], inbox.empty()

    assert asyncio.run(burst()) == (True, True)


def test_a_socket_whose_move_is_slow_to_commit_keeps_saying_that_it_is_alive(lea, sam, monkeypatch):
    monkeypatch.setattr(consumers, "MAX_SILENCE", 0.01)
    go, commit = Event(), table_consumers.submit_move
    monkeypatch.setattr(table_consumers, "submit_move", lambda *move: go.wait(30) and commit(*move))
    table, cookie = playing(lea, sam), cookie_of(lea)

    @async_to_sync
    async def play():
        async with opened(f"/ws/tables/{table.id}/", cookie=cookie) as socket:
            await socket.until('id="screen"')
            await socket.say({"version": 1, "move": json.dumps(ASK)})
            meanwhile = await socket.until(consumers.NOTHING_NEW * 3)
            go.set()
            await socket.until('id="receipt"')
            return meanwhile

    assert play() == consumers.NOTHING_NEW * 3


@pytest.mark.parametrize("way", ["socket", "form"])
def test_a_move_waits_for_one_pages_rendering_at_most(lea, sam, monkeypatch, way):
    """Twenty home pages are due to be rendered, and the first is held until the move has come."""
    monkeypatch.setattr(threads, "AT_ONCE", 1)
    monkeypatch.setattr(threads, "SLOW_SECONDS", 600)  # the held rendering keeps the only thread
    table, cookie, token = playing(lea, sam, public=True), cookie_of(lea), "x" * 32
    move = {"version": 1, "move": json.dumps(ASK)}
    go, versions_at_renderings, render = Event(), [], lobby.LobbyConsumer.changes

    def held(page, since):
        versions_at_renderings.append(now(table).version)
        go.wait(60)
        go.set()  # so that a failure does not wait as long at each page
        return render(page, since)

    async def play_by_socket(socket):
        await socket.say(move)
        await socket.until('id="receipt"')  # which does not even wait for the first
        go.set()

    async def play_by_form():
        headers = {"cookie": f"{cookie}; tablee_csrf={token}", "x-csrftoken": token}
        async with AsyncClient(transport=ASGITransport(application), headers=headers) as client:
            url = f"http://localhost/tables/{table.id}/move/"
            posting = asyncio.create_task(client.post(url, data=move))
            await until(threads.longest_wait)  # it is in the queue
            go.set()
            (await posting).raise_for_status()

    @async_to_sync
    async def crowd():
        async with AsyncExitStack() as stack:
            socket = await stack.enter_async_context(
                opened(f"/ws/tables/{table.id}/", cookie=cookie)
            )
            await socket.until('id="screen"')
            pages = [await stack.enter_async_context(opened("/ws/lobby/")) for _ in range(20)]
            for page in pages:
                await page.until('id="metadata"')
            stack.callback(go.set)
            monkeypatch.setattr(lobby.LobbyConsumer, "changes", held)
            await sync_to_async(waiting)(sam, people=2, public=True)
            await until(lambda: versions_at_renderings)
            await (play_by_socket(socket) if way == "socket" else play_by_form())
            await until(lambda: len(versions_at_renderings) >= len(pages))

    crowd()
    assert versions_at_renderings[:20] == [1] + [2] * 19


def test_a_page_closed_before_its_rendering_begins_logs_no_warning(recwarn):
    @async_to_sync
    async def close_at_once():
        page = lobby.LobbyConsumer({}, send=None, fanout=None)
        await page.page_changed({"at": 1})
        page._rendering.cancel()  # as closing does
        await asyncio.wait([page._rendering])

    close_at_once()
    gc.collect()
    assert not [one for one in recwarn if "_render" in str(one.message)]
