from datetime import timedelta

import pytest
from django.utils import timezone

from games.tables.actions import attendance, interludes, upkeep
from games.tables.models import Seat, Table
from tests.tables.helpers import finish, later, now, poker, run_out, say, showdown


def seconds_left(table):
    return (now(table).deadline - timezone.now()).total_seconds()


def go_on(table, *people):
    moment = interludes.interlude_key(now(table))
    for person in people:
        interludes.go_on(table.id, person, moment)
    return now(table)


def page(client, table, person):
    client.force_login(person)
    return client.get(table.get_absolute_url()).text


@pytest.fixture
def three(lea, sam, stranger):
    return lea, sam, stranger


def test_the_next_round_is_in_the_log_while_pages_stay_on_the_showdown(client, three):
    table = showdown(poker(*three))
    assert (table.log.last().entry["type"], table.to_move) == ("shuffle", 1)
    shown = page(client, table, three[1])
    assert "Showdown" in shown
    assert "Round 2" not in shown
    assert "data-move=" not in shown
    shown = page(client, run_out(table), three[1])
    assert "Round 2 of 2" in shown
    assert "data-move=" in shown


def test_no_clock_runs_during_a_showdown_and_the_next_starts_whole(three):
    table = showdown(poker(*three, clock=15))
    assert 16 < seconds_left(table) <= 26
    after = run_out(table)
    assert (after.version, after.interlude, after.seating[1].missed_clocks) == (
        table.version,
        "",
        0,
    )
    assert 5 < seconds_left(table) <= 15


def test_even_instant_bots_wait_for_the_reader(lea):
    table = poker(lea, bots=["normal"] * 2, pace="instant")
    while not table.interlude:
        table = run_out(table) if table.to_move else say(table, "take" if table.version < 2 else 1)
    upkeep.advance(table.id, table.version)
    assert (now(table).version, now(table).interlude) == (table.version, "scene")


def test_play_goes_on_once_everyone_present_has_asked(client, three):
    table = showdown(poker(*three))
    Seat.objects.filter(user=three[2]).update(presence="away")
    assert go_on(table, three[0]).interlude == "scene"
    assert "Waiting for Sam…" in page(client, table, three[0])
    assert go_on(table, three[1]).interlude == ""


def test_a_late_tap_does_not_skip_the_next_showdown(three):
    table = showdown(poker(*three))
    first = interludes.interlude_key(table)
    table = showdown(run_out(table))
    for person in three:
        interludes.go_on(table.id, person, first)
    assert now(table).interlude == "scene"


def test_a_move_during_a_showdown_is_logged_and_hurries_nobody(client, three):
    table = showdown(poker(*three))
    after = say(table, "take")
    assert (after.version, after.deadline) == (table.version + 1, table.deadline)
    assert "Round 2" not in page(client, table, three[0])


def test_a_pause_keeps_the_showdown_on_show(three):
    table = showdown(poker(*three))
    attendance.pause(table.id, three[0], True)
    assert go_on(run_out(table), *three[:2]).interlude == "scene"
    attendance.pause(table.id, three[0], False)
    assert 20 < seconds_left(table) <= 30
    assert run_out(table).interlude == ""


def test_the_last_showdown_comes_before_the_ranking(client, three):
    table = showdown(run_out(showdown(poker(*three))))
    assert table.status == "finished"
    assert 'id="ranking"' not in page(client, table, three[0])
    assert 'id="ranking"' in page(client, run_out(table), three[0])
    assert now(table).deadline is None


def test_the_sweep_ends_an_interlude_whose_task_was_lost(three, monkeypatch):
    table = showdown(run_out(showdown(poker(*three))))
    Table.objects.update(deadline=timezone.now() - timedelta(seconds=2))
    monkeypatch.setattr(upkeep, "call_worker", lambda pk, version, _: upkeep.advance(pk, version))
    upkeep.sweep()
    assert now(table).interlude == ""


def test_coming_and_going_after_a_showdown_neither_costs_nor_gains_time(three):
    table = showdown(poker(*three, clock=15))
    deadline = run_out(table).deadline
    attendance.leave(table.id, three[1])
    attendance.take_seat_back(table.id, three[1])
    assert now(table).deadline == deadline


def test_whoever_is_out_keeps_watching_and_may_leave_with_their_place(client, three):
    table = run_out(showdown(poker(*three)))
    shown = page(client, table, three[2])
    assert "your place is safe" in shown
    assert "Round 2 of 2" in shown
    attendance.leave(table.id, three[2])
    assert not now(table).seating[2].replaced
    assert go_on(showdown(table), *three[:2]).interlude == ""  # and is not waited for


def test_leaving_costs_the_last_place_only_to_someone_who_is_still_in(three):
    table = run_out(showdown(poker(*three)))
    attendance.leave(table.id, three[2])
    attendance.leave(table.id, three[1])
    result = finish(table).result
    assert (result.places[2], result.official_places) == (3, [1, 3, 2])


def test_presence_still_counts_at_the_last_showdown(three):
    table = later(showdown(run_out(showdown(poker(*three)))), seconds=31)
    for person in three[:2]:
        attendance.check_in(table.id, person)
    assert [seat.user for seat in go_on(table, three[0]).awaited_seats] == [three[1]]
    assert later(table, seconds=31).interlude == ""  # the last one awaited has gone


def test_bots_hurry_once_every_person_is_out(lea):
    table = say(poker(lea, bots=["normal"] * 2, pace="slow", hands="QD 9C 5C"), "take")
    assert seconds_left(table) > 0.8
    while not table.interlude:
        table = run_out(table) if table.to_move else say(table, 1)
    assert table.seating[0].out
    assert seconds_left(run_out(table)) <= 0.8
