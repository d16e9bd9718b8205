"""An unhurried table waits for everyone, and other private tables ask before a bot stands in."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.actions import ban
from accounts.models import User
from games.tables.actions import attendance, interludes, next_games, outages, seating, upkeep
from games.tables.models import Table
from games.tables.refusals import Forbidden, Refusal
from tests.tables.helpers import (
    ask,
    finish,
    later,
    now,
    playing,
    poker,
    run_out,
    terms,
    usual_answers,
    waiting,
)


def page(client, table, person):
    client.force_login(person)
    return client.get(table.get_absolute_url()).text


def test_the_form_sets_one_and_says_so(client, lea):
    client.force_login(lea)
    shown = client.post("/new/socartes/", usual_answers() | {"unhurried": True}, follow=True).text
    assert Table.objects.get().unhurried
    assert "Unhurried table" in shown


@pytest.mark.parametrize(
    ("other", "reason"),
    [({"clock": 30}, "has no clock"), ({"public": True}, "is private"), ({"rated": True}, "rated")],
)
def test_what_it_excludes_is_refused_by_name(lea, other, reason):
    with pytest.raises(Refusal, match=f"An unhurried table .*{reason}"):
        waiting(lea, people=2, unhurried=True, **other)
    assert not Table.objects.exists()


def test_whoever_said_ready_and_left_is_dealt_to_and_the_host_stays_host(lea, sam):
    table = waiting(lea, sam, unhurried=True)
    seating.say_ready(table.id, lea, terms=0)
    later(table, days=2)
    with pytest.raises(Forbidden):
        seating.free_seat(table.id, sam, 0)
    seating.say_ready(table.id, sam, terms=0)
    assert now(table).status == "playing"


def test_someone_who_was_away_is_no_longer_once_the_table_is_made_unhurried(lea, sam):
    table = later(waiting(lea, sam), minutes=5)
    seating.change_terms(table.id, lea, terms(unhurried=True))
    assert [seat.presence for seat in now(table).seating] == ["here", "here"]


def test_nobody_is_absent_and_no_bot_is_offered(client, lea, sam):
    table = run_out(later(playing(lea, sam, unhurried=True), days=29))
    assert (table.status, table.deadline) == ("playing", None)
    assert not any(seat.absent for seat in table.seating)
    shown = page(client, table, sam)
    assert not re.search("hand-to-bot|not answering|/pause/", shown)
    with pytest.raises(Refusal, match="a bot takes nobody’s seat"):
        attendance.hand_to_bot(table.id, sam, 0)
    with pytest.raises(Refusal, match="needs no pause"):
        attendance.pause(table.id, sam, True)


def test_only_a_move_gives_it_thirty_more_days(client, lea, sam):
    table = ask(later(playing(lea, sam, unhurried=True), days=29), lea, "A4", 1)
    assert later(table, days=29).status == "playing"
    page(client, table, sam)
    interludes.catch_up(table.id, sam, table.version)
    attendance.leave(table.id, lea)
    attendance.take_seat_back(table.id, lea)
    assert later(table, days=2).status == "abandoned"


def test_a_match_and_its_rematch_stay_unhurried_and_wait_for_no_reader(lea, sam, stranger):
    first = finish(poker(lea, sam, stranger, unhurried=True, match_length=2))
    later(first, days=1)
    upkeep.advance(first.id, first.version)
    second = now(first).rematch
    assert (second.status, second.unhurried) == ("playing", True)
    assert not any(seat.replaced for seat in second.seating)
    rematch = next_games.play_again(finish(second).id, sam)
    assert rematch.unhurried
    assert not any(seat.absent for seat in rematch.seating)


@pytest.mark.parametrize("is_guest", [False, True])
def test_logging_out_gives_up_the_seat_only_of_who_cannot_log_in_again(client, lea, sam, is_guest):
    User.objects.filter(pk=sam.pk).update(is_guest=is_guest)
    tables = waiting(lea, sam, unhurried=True), playing(lea, sam, unhurried=True)
    client.force_login(sam)
    client.post(reverse("logout"))
    assert (now(tables[0]).seat_of(sam) is None) == is_guest
    seat = now(tables[1]).seat_of(sam)
    assert (seat.replaced, seat.next_team) == (is_guest, None)


def untick_active(person):
    person.is_active = False
    person.save()


@pytest.mark.parametrize("banning", [ban, untick_active])
def test_nobody_waits_for_someone_who_is_banned(lea, sam, banning):
    table = playing(lea, sam, unhurried=True)
    banning(lea)
    assert run_out(table).version > table.version


def test_sleeping_tables_add_nothing_to_a_sweep_or_a_restart(lea, sam):
    def queries():
        with CaptureQueriesContext(connection) as made:
            upkeep.sweep()
            outages.allow_time_to_return()
        return len(made)

    queries()
    with_none = queries()
    tables = [later(playing(lea, sam, unhurried=True), days=1) for _ in range(3)]
    assert queries() == with_none
    assert [now(table).seating[0].seen_at for table in tables] == [
        table.seating[0].seen_at for table in tables
    ]


@pytest.mark.parametrize("public", [False, True])
def test_at_other_private_tables_a_bot_is_offered_in_the_menu_and_confirmed(
    client, lea, sam, public
):
    table = later(playing(lea, sam, public=public), minutes=1)
    shown = page(client, table, sam)
    banner = re.search('id="banner".*?</div>', shown, re.DOTALL)[0]
    menu = re.search('id="menu".*?</dialog>', shown, re.DOTALL)[0]
    assert "Léa is not answering." in banner
    assert ("hand-to-bot" in banner, "hand-to-bot" in menu) == (public, not public)
    asks = "<details.*Léa can come back and take the seat again.*hand-to-bot.*</details>"
    assert bool(re.search(asks, menu, re.DOTALL)) != public
