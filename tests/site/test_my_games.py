"""The home page's list of one's own games, and the next game that an unhurried table offers."""

import re

import pytest
from asgiref.sync import async_to_sync, sync_to_async

from games.tables.actions import attendance, seating
from games.tables.models import Seat
from games.tables.pages import lobby
from tests.accounts.groups.people import browser
from tests.site.safety.test_sockets import cookie_of, opened
from tests.site.test_overviews import has_changed
from tests.tables.helpers import ask, finish, later, playing, poker, showdown, waiting

pytestmark = pytest.mark.django_db(transaction=True)


def unhurried(*people, **terms):
    return playing(*people, unhurried=True, **terms)


def miss(table, person):
    """The first seat's turn ends."""
    return ask(table, person, "A6", 1)


def my_games(person):
    """Each line's table, names and state."""
    section = re.search(r'id="mine".*?</section>', browser(person).get("/").text, re.DOTALL)[0]
    return [
        (re.search(r"/tables/(\w+)/", line)[1], re.findall("<bdi>(.*?)<", line), state)
        for line, state in re.findall(r"<li>(.*?)<b>(.*?)</b>", section, re.DOTALL)
    ]


def top_of_home(person):
    return browser(person).get("/").text.split('class="welcome"')[0]


def offered_after(table, person):
    return re.findall(r"/tables/(\w+)/", browser(person).get(f"/lobby/after/{table.id}/").text)


def test_my_turns_come_first_with_people_before_bots_and_no_limit_cuts_them(
    lea, sam, stranger, monkeypatch
):
    alone, older, newer = playing(lea, bots=["easy"]), unhurried(lea, sam), playing(lea, stranger)
    theirs = unhurried(sam, lea)
    turns = [
        (older.id, ["Sam"], "Your turn!"),
        (newer.id, ["Zoé"], "Your turn!"),
        (alone.id, [alone.seating[1].bot_name], "Your turn!"),
    ]
    assert my_games(lea) == [*turns, (theirs.id, ["Sam"], "It is Sam’s turn…")]
    monkeypatch.setattr(lobby, "OWN_LIST_LENGTH", -len(turns))
    assert my_games(lea) == turns


def test_the_top_of_the_home_page_leads_to_an_unhurried_turn(lea, sam):
    first, _second = unhurried(lea, sam), unhurried(lea, sam)
    mine, theirs = top_of_home(lea), top_of_home(sam)
    assert first.id in mine
    assert "1 more game is waiting for you" in mine
    assert "/tables/" not in theirs


def test_a_team_and_a_shared_tablet_wait_for_all_who_hold_them(lea, sam, stranger):
    table = unhurried(lea, sam)
    table.seating[0].teammates.add(stranger)
    assert my_games(stranger) == [(table.id, ["Sam"], "Your turn!")]
    assert lobby.turns_of(sam) == []
    Seat.objects.filter(table=table, number=0).update(device_owner=sam)
    assert [turn.state for turn in lobby.turns_of(sam)] == ["It is Léa & Zoé’s turn…"]


def test_a_pause_a_bot_in_my_seat_or_a_showdown_is_no_turn(lea, sam, stranger):
    attendance.pause(playing(lea, sam).id, lea, True)
    attendance.leave(playing(lea, sam).id, lea)
    assert showdown(poker(lea, sam, stranger)).interlude
    assert [lobby.turns_of(person) for person in (lea, sam, stranger)] == [[], [], []]


@pytest.mark.parametrize(("who", "changes"), [("lea", True), ("sam", True), ("stranger", False)])
def test_a_turn_changes_only_its_players_home_pages(lea, sam, who, changes, request):
    table = playing(lea, sam, public=True)
    assert has_changed(request.getfixturevalue(who), lambda: miss(table, lea)) == changes


def test_the_next_game_is_another_of_my_own_that_waits(lea, sam, stranger):
    first, second = unhurried(lea, sam), unhurried(lea, stranger)
    assert offered_after(first, lea) == [second.id]
    assert offered_after(first, sam) == offered_after(first, None) == []
    miss(first, lea)
    assert offered_after(second, lea) == []
    assert offered_after(second, sam) == [first.id]


def test_a_game_that_ended_without_me_stays_until_i_have_seen_its_end(lea, sam, monkeypatch):
    monkeypatch.setattr(lobby, "FINISHED_GAMES_SHOWN", 0)
    table = finish(unhurried(lea, sam))
    last = table.log.exclude(chosen_by="chance").last().entry["seat"]
    mover, other = table.seating[last], table.seating[1 - last]
    assert my_games(mover.user) == []
    assert my_games(other.user) == [
        (table.id, [mover.user.display_name], "Ended while you were away")
    ]
    assert "Ended while you were away" in top_of_home(other.user)
    Seat.objects.filter(pk=other.pk).update(caught_up=table.version)
    assert my_games(other.user) == []
    assert table.id not in top_of_home(other.user)


def test_people_are_named_before_bots(lea, sam):
    table = unhurried(lea, sam, bots=["easy"])
    for old, new in [(1, 9), (2, 1), (9, 2)]:
        Seat.objects.filter(table=table, number=old).update(number=new)
    assert my_games(lea)[0][1] == ["Sam", table.seats.get(number=1).bot_name]


def test_a_full_unhurried_table_calls_whoever_has_not_said_ready(lea, sam):
    table = waiting(lea, unhurried=True, people=2)
    assert table.id not in top_of_home(lea)
    seating.say_ready(table.id, lea, terms=0)
    seating.join(table.id, sam)
    assert my_games(sam) == [(table.id, ["Léa"], "Ready to play?")]
    assert [table.id in top_of_home(person) for person in (lea, sam)] == [False, True]
    assert "You can come back later" in browser(lea).get(table.get_absolute_url()).text


def test_an_unhurried_game_that_was_forgotten_is_still_listed(lea, sam):
    table = later(unhurried(lea, sam), days=31)
    assert my_games(sam) == [(table.id, ["Léa"], "Closed")]


def test_an_open_home_page_hears_of_an_unhurried_turn_with_no_heartbeat(lea, sam):
    table, cookie = unhurried(lea, sam), cookie_of(sam)

    @async_to_sync
    async def listen():
        async with opened("/ws/lobby/", cookie=cookie) as page:
            await page.until("It is Léa’s turn")
            await sync_to_async(miss)(table, lea)
            return await page.until("Your turn!")

    assert table.id in listen()
