"""Which pages hear of an answer."""

import json
import re

import pytest
from asgiref.sync import async_to_sync, sync_to_async

from accounts.tokens.actions import make_token
from games.tables.live.heartbeats import nothing_new_at
from games.tables.pages.screen import Screen
from tests.accounts.groups.people import browser, registered
from tests.learning.table.helpers import locks_in, miss, name, outcome_in, page
from tests.live.people import moves_in
from tests.site.safety.test_sockets import cookie_of, opened
from tests.tables.helpers import ask, now, playing

pytestmark = pytest.mark.django_db(transaction=True)

REPLY = "data-outcome"
EARTH = {"type": "answer", "key": "0.A3.0", "answer": "Earth"}
ASK = {"version": 1, "move": json.dumps({"type": "ask", "card": "A3", "target": 1})}


@pytest.fixture
def table(lea, sam):
    return playing(lea, sam, quiz="pick", public=True, clock=30)


def stamp_in(markup):
    return re.findall(r'data-stamp="(.*?)"', markup)[-1]


def test_only_the_seats_own_polls_find_anything_new(table, lea, sam, stranger):
    pages = [(lea, ""), (lea, "wide/"), (sam, ""), (stranger, ""), (None, "")]
    polls = [(browser(who), f"/tables/{table.id}/{wide}screen/") for who, wide in pages]
    stamps = [stamp_in(client.get(address).text) for client, address in polls]
    miss(table, lea, "A3")
    own, *others = (
        client.get(address, {"stamp": stamp})
        for (client, address), stamp in zip(polls, stamps, strict=True)
    )
    assert [poll.status_code for poll in (own, *others)] == [200, 204, 204, 204, 204]
    assert polls[0][0].get(polls[0][1], {"stamp": stamp_in(own.text)}).status_code == 204


def test_another_page_loaded_afresh_is_as_it_was(table, lea, sam, stranger):
    def others():
        pages = [page(table, lea), page(table, stranger), page(table, sam, wide=True)]
        return [re.sub(r'data-now="\d+"', "", each) for each in pages]

    before = others()
    miss(table, sam, "A4", seat=1)
    assert others() == before
    assert not any(map(locks_in, before[1:]))


def test_a_page_that_follows_answers_and_moves_is_the_one_that_a_reload_gives(
    table, lea, django_assert_num_queries
):
    screen = Screen(now(table), lea, "http://testserver")
    screen.page()
    for answer, card in [(miss, "A4"), (name, "A3"), (miss, "B5")]:
        news = answer(table, lea, card).news
        with django_assert_num_queries(0):
            screen.follow_answer(news)
            followed = screen.page()
        fresh = Screen(now(table), lea, "http://testserver", screen.stamp)
        assert (followed.parts[:-1], screen.stamp) == (fresh.page().parts[:-1], fresh.stamp)
    assert locks_in(followed.render())["A4"] == "waiting"
    assert ask(table, lea, "A3", 1).version == 2


def test_a_heartbeat_finds_an_answer_whose_news_was_lost(table, lea, sam):
    checks = [nothing_new_at(table, who, table.seating[n]) for n, who in enumerate([lea, sam])]
    name(table, lea, "A3")
    assert checks[0].verify([check.fact for check in checks]) == [False, True]


def test_by_socket_the_seats_pages_follow_and_no_other_gets_a_frame(lea):
    bob = registered("Bob")
    table = playing(lea, bob, quiz="pick", clock=30)
    path, own, other = f"/ws/tables/{table.id}/", cookie_of(lea), cookie_of(bob)
    token = f"Bearer {make_token(bob)}"

    @async_to_sync
    async def play():
        async with (
            opened(path, cookie=own) as first,
            opened(path, cookie=own) as second,
            opened(path, cookie=other) as opponent,
            opened(f"{path}wide/", cookie=own) as projector,
            opened(f"/api/v1/tables/{table.id}/stream", authorization=token) as program,
        ):
            for socket in (first, second, opponent, projector):
                await socket.until('id="screen"')
            await program.until("legal")
            await first.say(ASK)
            assert "locked" in await first.until('id="receipt"')

            await first.say(EARTH)
            heard = await first.until(REPLY)
            assert (outcome_in(heard), 'id="screen"' in heard) == ("right", False)
            for update in (heard, await second.until("data-offers")):
                assert [move["card"] for move in moves_in(update)] == ["A3"]
                assert sorted(locks_in(update)) == ["A4", "A5", "A6"]
            await first.say(EARTH)
            assert outcome_in(await first.until(REPLY)) == "right"

            await sync_to_async(name)(table, lea, "A4")  # as by POST
            assert len(moves_in(await first.until("data-offers"))) == 2

            await first.say(ASK)
            for socket in (opponent, projector):
                assert (await socket.until('data-version="2"')).count('id="metadata"') == 1
            assert json.loads(await program.until("legal"))["version"] == 2

    play()


def test_a_socket_gives_the_question_that_a_request_does_and_only_to_its_seat(table, lea, stranger):
    path, tap = f"/ws/tables/{table.id}/", {"type": "question", "card": "A3"}
    requested = browser(lea).get(f"/tables/{table.id}/question/", {"card": "A3"}).text
    own, other = cookie_of(lea), cookie_of(stranger)

    @async_to_sync
    async def play():
        async with opened(path, cookie=own) as socket, opened(path, cookie=other) as spectator:
            for each in (socket, spectator):
                await each.until('id="screen"')
                await each.say(tap)
            assert await socket.until(REPLY) == requested
            assert outcome_in(requested) == "question"
            assert outcome_in(await spectator.until(REPLY)) == "refused"
            for card in ("A1", "E6", "", None, ["A3"], "A" * 1000):  # held, of no family held, odd
                await socket.say(tap | {"card": card})
                assert outcome_in(await socket.until(REPLY)) == "refused"
            await socket.say(EARTH)
            assert "data-to-tap" not in await socket.until(REPLY)
            await socket.say(tap)
            assert outcome_in(await socket.until(REPLY)) == "open"

    play()


def test_a_socket_that_comes_back_gets_the_answers_given_meanwhile(table, lea):
    query = f"language=en&stamp={stamp_in(page(table, lea))}".encode()
    name(table, lea, "A3")
    cookie = cookie_of(lea)

    @async_to_sync
    async def come_back():
        async with opened(f"/ws/tables/{table.id}/", query, cookie=cookie) as socket:
            heard = await socket.until('id="screen"')
            for odd in ({"key": None}, {"key": ["0.A4.0"]}, {"key": "0.A4.0", "answer": {}}):
                await socket.say(EARTH | odd)
                assert outcome_in(await socket.until(REPLY)) in ("refused", "question")
            return heard

    assert [move["card"] for move in moves_in(come_back())] == ["A3"]
