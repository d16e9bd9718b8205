"""Requests wait their turn, and the server says when they wait too long."""

import asyncio
from datetime import timedelta
from threading import Event

import pytest
from django.core.signals import request_started
from django.http import HttpResponse
from django.utils import timezone
from httpx import ASGITransport, AsyncClient

from accounts.live import threads
from config.asgi import application
from config.server.handler import QueuedHandler
from config.server.lifespan import watch_load
from games.tables import timing
from games.tables.models import LastSweep

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def go(monkeypatch):
    """There is one thread, which `hold` takes until this is set."""
    monkeypatch.setattr(threads, "AT_ONCE", 1)
    monkeypatch.setattr(threads, "SLOW_SECONDS", 60)
    yield (event := Event())
    event.set()


async def hold(go):
    holding = asyncio.create_task(threads.run(threads.Priority.PAGE, go.wait, 30))
    await asyncio.sleep(0)
    return holding


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


def test_health_does_not_queue_and_a_move_passes_the_pages(go):
    answered = []

    async def ask():
        holding = await hold(go)
        async with AsyncClient(
            transport=ASGITransport(application), base_url="http://localhost"
        ) as to:

            async def send(method, path):
                await to.request(method, path)
                answered.append(path)

            waiting = asyncio.gather(send("GET", "/about/"), send("POST", "/tables/abc/move/"))
            await send("GET", "/healthz")
            go.set()
            await asyncio.gather(waiting, holding)

    asyncio.run(ask())
    assert answered == ["/healthz", "/tables/abc/move/", "/about/"]


def test_a_class_of_editors_who_wait_for_their_photos_leaves_threads_for_pages(go, monkeypatch):
    def respond(self, request):
        return HttpResponse(str(request.path == "/about/" or go.wait(30)))

    async def ask():
        transport = ASGITransport(QueuedHandler())
        async with AsyncClient(transport=transport, base_url="http://localhost") as to:
            uploads = [asyncio.create_task(to.post("/admin/photo/")) for _ in range(30)]
            await asyncio.sleep(0.2)
            await to.get("/about/")
            waited = not any(upload.done() for upload in uploads)
            go.set()
            return waited, {answer.text for answer in await asyncio.gather(*uploads)}

    monkeypatch.setattr(threads, "SLOW_SECONDS", 0)
    monkeypatch.setattr(QueuedHandler, "_respond", respond)
    assert asyncio.run(ask()) == (True, {"True"})


@pytest.mark.parametrize(("method", "runs"), [("GET", 0), ("POST", 1)])
def test_a_page_is_not_drawn_for_a_browser_that_has_left_but_a_form_is_taken(go, method, runs):
    started, messages = [], [{"type": "http.request"}, {"type": "http.disconnect"}]
    scope = {
        "type": "http",
        "method": method,
        "path": "/about/",
        "headers": [(b"host", b"localhost")],
    }

    def count(**signal):
        started.append(1)

    async def receive():
        return messages.pop(0)

    async def send(message):
        pass

    async def ask():
        holding = await hold(go)
        await asyncio.wait(
            [asking := asyncio.create_task(application(scope, receive, send))], timeout=0.1
        )
        go.set()
        await asyncio.gather(holding, asking)
        await threads.run(threads.Priority.REFRESH, int)  # so that the queue is empty

    request_started.connect(count)
    asyncio.run(ask())
    assert len(started) == runs


def test_a_long_wait_is_logged_once_and_stops_the_clocks(go, monkeypatch, caplog):
    monkeypatch.setattr(timing, "SERVING_EVERY", timedelta(seconds=0.02))
    monkeypatch.setattr(timing, "SLOW_AFTER", timedelta(seconds=0.5))
    LastSweep.objects.create(pk=1, at=timezone.now())

    async def overload():
        watching, holding = asyncio.create_task(watch_load()), await hold(go)
        waiting = asyncio.create_task(threads.run(threads.Priority.PAGE, int))
        await until(lambda: "overloaded" in caplog.text)
        await asyncio.sleep(0.1)
        go.set()
        await asyncio.gather(holding, waiting, until(lambda: "caught up" in caplog.text))
        watching.cancel()

    asyncio.run(overload())
    assert caplog.text.count("overloaded") == 1
    assert LastSweep.objects.get().slow_at
