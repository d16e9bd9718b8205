"""A server that is slow, stalls or has its clock set costs nobody time or a seat."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from config.celery import app
from games.tables import timing
from games.tables.actions import outages, reactions, upkeep
from games.tables.models import Table
from games.tables.pages.screen import Screen
from games.tournaments.actions import upkeep as tournaments
from tests.tables.helpers import now, playing
from tests.tournaments import running

STEP = timing.SERVING_EVERY.total_seconds()


class Server:
    """Time passes by hand, with the notes, sweeps and tasks that a running site would have."""

    def __init__(self):
        self.time, self.steps = timezone.now(), 0

    def jumps(self, seconds):
        self.time += timedelta(seconds=seconds)

    def runs(self, seconds, *, slow=False, web=True, present=()):
        for _ in range(round(seconds / STEP)):
            self.jumps(STEP)
            if web:
                outages.note_serving(slow)
            for table in present:
                table.seats.update(seen_at=self.time)
            self.steps += 1
            if self.steps % 2:
                upkeep.sweep()
            self.takes_tasks()

    def takes_tasks(self):
        for table in Table.objects.under_way():
            upkeep.advance(table.id, table.version)

    def left(self, timed):
        return (type(timed).objects.get(pk=timed.pk).deadline - self.time).total_seconds()


@pytest.fixture
def server(monkeypatch):
    running_server = Server()
    monkeypatch.setattr(timezone, "now", lambda: running_server.time)
    upkeep.sweep()
    outages.note_serving(False)
    return running_server


@pytest.fixture
def cup(server, lea, sam, stranger):
    return running.started(stranger, [lea, sam], table_size=2, clock=60, round_minutes=10)


def mishaps(table):
    """Moves made for its players, and those of them who are not taken to be there."""
    table = now(table)
    return table.version - 1, sum(s.presence != "here" or s.replaced for s in table.seating)


def test_with_a_sound_server_the_silent_lose_their_seats(server, cup):
    [table] = running.tables(cup)
    server.runs(40)
    assert mishaps(table)[1] == 2


@pytest.mark.parametrize("seconds", [15, 28, 45, 100, 3600])
@pytest.mark.parametrize("first", ["task", "sweep", "web"])
def test_a_stall_costs_no_seat_and_no_time(server, cup, seconds, first):
    [table] = running.tables(cup)
    server.runs(10, present=[table])
    server.runs(10)
    server.jumps(seconds)
    wake = {"task": server.takes_tasks, "sweep": upkeep.sweep}
    wake.get(first, lambda: outages.note_serving(False))()
    tournaments.advance(cup.id)
    server.runs(15)
    assert mishaps(table) == (0, 0)
    assert 25 <= server.left(table) <= 60
    assert 600 - 35 <= server.left(cup) <= 600
    assert now(table).stops_at == running.now(cup).deadline


@pytest.mark.parametrize("trouble", [{"slow": True}, {"web": False}])
def test_while_pages_are_not_served_clocks_stand_and_afterwards_they_run(server, cup, trouble):
    [table] = running.tables(cup)
    server.runs(120, **trouble)
    assert mishaps(table) == (0, 0)
    server.runs(35, present=[table])
    assert mishaps(table) == (0, 0)
    server.runs(40, present=[table])
    assert now(table).log.filter(chosen_by="clock").count() == 1


def test_a_round_is_not_stopped_while_pages_wait(server, cup):
    server.runs(5, slow=True)
    assert running.time_up(cup).phase == "playing"


def test_a_round_is_not_stopped_while_no_worker_plays_the_bots(server, cup):
    while server.left(cup) > -5:
        server.jumps(STEP)
        outages.note_serving(False)
    tournaments.advance(cup.id)
    assert running.now(cup).phase == "playing"


def test_time_that_is_slow_to_give_back_is_given_once(server, monkeypatch):
    given = []

    def give_back(lost):
        given.append(lost)
        server.runs(15)  # with the sweeps that come meanwhile

    monkeypatch.setattr(outages, "_give_back", give_back)
    server.runs(5, slow=True)
    server.runs(60)
    assert len(given) == 1


def test_two_machines_may_disagree_by_a_few_seconds(server):
    server.jumps(4)
    outages.note_serving(False)
    server.jumps(-4)
    outages.note_serving(False)
    assert outages.note_sweep(server.time)


def test_clocks_that_stay_stopped_are_logged_once(server, caplog):
    server.runs(180, web=False)
    assert caplog.text.count("Clocks have been stopped") == 1


def test_an_organiser_starts_a_round_while_pages_wait(server, lea, sam, stranger):
    server.runs(5, slow=True)
    assert running.started(stranger, [lea, sam], table_size=2).phase == "playing"


def test_bots_play_on_while_pages_wait(server, lea):
    table = playing(lea, bots=["normal"])
    table.seats.filter(number=0).update(replaced=True)
    Table.objects.update(deadline=server.time)
    server.runs(5, slow=True)
    assert now(table).version > 1


def test_with_the_clock_set_back_an_hour_everything_keeps_its_time(server, cup, lea):
    [table] = running.tables(cup)
    reactions.react(table.id, lea, "hello")
    server.runs(10, present=[table])
    server.jumps(-3600)
    server.runs(15, present=[table])
    assert 30 <= server.left(table) <= 60
    assert 570 <= server.left(cup) <= 600
    reactions.react(table.id, lea, "hello")
    server.runs(60, present=[table])
    assert now(table).log.filter(chosen_by="clock").count() == 1
    server.runs(40)
    assert mishaps(table)[1] == 2


def test_a_turn_that_began_after_the_clock_was_set_keeps_its_length(server, lea, sam):
    server.jumps(-3600)
    table = playing(lea, sam, clock=120)
    server.runs(15, present=[table])
    assert server.left(table) == 105


def test_the_schedule_goes_by_a_clock_that_is_never_set():
    schedules = [entry["schedule"] for entry in app.conf.beat_schedule.values()]
    before = schedules[0].now()
    with patch("time.monotonic", return_value=10**9):
        assert all(schedule.is_due(before).is_due for schedule in schedules)
    assert not any(schedule.is_due(schedule.now()).is_due for schedule in schedules)


def test_pages_follow_the_new_deadlines_with_no_query(server, cup, lea, django_assert_num_queries):
    [table] = running.tables(cup)
    screen = Screen(now(table), lea, "http://localhost")
    screen.page()
    server.jumps(45)
    with patch("games.tables.actions.changes.broadcast") as broadcast:
        outages.allow_time_to_return()
    [news] = [call.args[1] for call in broadcast.call_args_list if "clocks" in call.args[1]]
    fresh = Screen(now(table), lea, "http://localhost").page()
    with django_assert_num_queries(0):
        screen.follow_clocks(*news["clocks"])
        assert screen.page().parts[:-1] == fresh.parts[:-1]
    assert screen.table.revision == news["revision"]
