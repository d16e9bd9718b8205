"""The time that answering gives."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games.tables import timing
from games.tables.actions import attendance, outages, upkeep
from games.tables.models import Interlude, Table
from tests.learning.table.helpers import miss, name
from tests.tables.helpers import ask, now, playing, run_out

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def table(lea, sam):
    return playing(lea, sam, quiz="pick", clock=30)


def waited(table, **delay):
    ago = timedelta(**delay)
    Table.objects.update(deadline=F("deadline") - ago, turn_began=F("turn_began") - ago)
    return now(table)


@pytest.mark.parametrize("answer", [name, miss])
def test_an_answer_on_ones_turn_extends_the_clock_once_right_or_wrong(table, lea, answer):
    for card in ("A3", "A4"):
        answer(table, lea, card)
        assert now(table).deadline == table.deadline + timing.TIME_TO_ANSWER
    assert now(table).revision == table.revision


def test_neither_anothers_answer_nor_an_empty_one_extends_it(table, lea, sam):
    name(table, sam, "A4", seat=1)
    name(table, lea, "A4", " ")
    assert now(table).deadline == table.deadline


def test_after_a_hit_the_new_clock_can_be_extended_too(table, lea):
    name(table, lea, "A3")
    table = ask(table, lea, "A3", 1)
    assert table.deadline - table.turn_began == timedelta(seconds=30)
    name(table, lea, "A4")
    assert now(table).deadline == table.deadline + timing.TIME_TO_ANSWER


def test_the_task_for_the_old_deadline_plays_nothing_but_the_clock_still_runs_out(table, lea):
    waited(table, seconds=29)
    name(table, lea, "A3")
    upkeep.advance(table.id, waited(table, seconds=2).version)
    assert now(table).version == 1
    upkeep.advance(table.id, waited(table, seconds=20).version)
    assert now(table).log.all()[1].chosen_by == "clock"


def test_an_answer_in_a_pause_counts_and_starts_no_clock(table, lea):
    attendance.pause(table.id, lea, True)
    assert (name(table, lea, "A3").outcome, now(table).deadline) == ("right", None)


def test_an_answer_does_not_prolong_an_interlude(table, lea):
    Table.objects.update(interlude=Interlude.SCENE)
    assert (name(table, lea, "A3").outcome, now(table).deadline) == ("right", table.deadline)


def test_leaving_and_coming_back_earns_no_second_extension(table, lea):
    name(table, lea, "A3")
    attendance.leave(table.id, lea)
    attendance.take_seat_back(table.id, lea)
    name(table, lea, "A4")
    assert now(table).deadline == table.deadline + timing.TIME_TO_ANSWER


def test_an_outage_gives_back_the_extension_too_and_no_other(table, lea):
    name(table, lea, "A3")
    waited(table, seconds=100)
    outages._give_back(timedelta(seconds=100))
    extended = now(table).deadline
    assert extended >= table.deadline + timing.TIME_TO_ANSWER
    name(table, lea, "A4")
    assert now(table).deadline == extended


def test_a_tournaments_table_still_stops_on_time(table, lea):
    stops_at = timezone.now() + timedelta(seconds=10)
    Table.objects.update(managed_by="tournament:1", stops_at=stops_at)
    assert (name(table, lea, "A3").outcome, now(table).stops_at) == ("right", stops_at)


def test_with_no_clock_whoever_answers_is_not_idle_for_a_while(lea, sam):
    table = playing(lea, sam, quiz="pick")
    for _ in range(6):
        upkeep.advance(table.id, waited(table, seconds=90).version)
        assert now(table).seating[0].presence == "here"
        miss(table, lea, "A3")
    assert now(table).revision == table.revision
    upkeep.advance(table.id, waited(table, seconds=90).version)
    miss(table, lea, "A3")
    assert now(table).seating[0].presence == "idle"


def test_an_idle_player_who_answers_can_no_longer_be_handed_to_a_bot(lea, sam):
    table = run_out(playing(lea, sam, quiz="pick"))
    assert attendance.may_be_replaced(table, table.seating[0])
    miss(table, lea, "A3")
    after = now(table)
    assert not attendance.may_be_replaced(after, after.seating[0])
    assert (after.revision, after.deadline > timezone.now()) == (table.revision + 1, True)
