"""A crowd, one click from the organiser, the real worker, and `kill -9` along the way."""

from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from tests.live.entrants import Crowd, organise
from tests.live.people import Person
from tests.live.site import eventually
from tests.live.tournament_checks import (
    check_the_books,
    check_the_pages,
    games_of,
    names_in,
    rematches_in,
    standings_from,
)

A_CLASS = pytest.param(30, marks=pytest.mark.release)
# Holds the worker at a round's third table, in the middle of its transaction.
STALL = """CREATE TRIGGER stall BEFORE UPDATE ON tournaments_meeting
WHEN old.table_id IS NULL AND old.number = 3 BEGIN
    SELECT count(*) FROM sqlite_master a, sqlite_master b, sqlite_master c, sqlite_master d;
END"""


@pytest.fixture(scope="module")
def site(new_site):
    """It is killed in each test."""
    return new_site()


@pytest.fixture(scope="module")
def organiser(site):
    return Person(site, "Durand")


@pytest.fixture(scope="module")
def people(site):
    return [Person(site, f"Player {number}") for number in range(1, 31)]


@pytest.fixture
def gather(site, organiser, people):
    with ExitStack() as stack:

        def gather(entrants, game, **answers):
            crowd = stack.enter_context(Crowd(site, organise(organiser, game, **answers)))
            crowd.enter(people[:entrants])
            return crowd

        yield gather


@pytest.mark.parametrize("entrants", [16, A_CLASS])  # the fewest who can avoid a rematch
def test_a_mixed_tournament_survives_a_kill_in_the_middle_of_a_round(
    site, organiser, gather, entrants
):
    crowd = gather(entrants, "socartes", format="mixed", round_count=2)
    crowd.write("rest_seconds", 0)
    organiser.post(f"{crowd.url}start/", round=1)
    crowd.play_round(1)

    crowd.sit_down(2)
    crowd.play(crowd.next_moves(crowd.seating))
    for move in (moves := crowd.next_moves(crowd.seating)):
        crowd.send(move)
    crowd.await_receipt(moves[0])  # the other tables' moves are on their way
    site.kill()
    crowd.hang_up()
    site.start()
    crowd.connect()
    crowd.play_on()
    crowd.reaches("finished")

    rounds = games_of(crowd)
    assert [names_in(tables) for tables in rounds] == 2 * [sorted(crowd.people)]
    assert rematches_in(rounds) == 0
    check_the_books(crowd, rounds)
    check_the_pages(crowd, organiser, standings_from(rounds))
    assert site.errors == ""


@pytest.mark.parametrize("entrants", [7, A_CLASS])
def test_a_swiss_with_a_final_table_survives_a_kill_between_rounds(
    site, organiser, gather, entrants
):
    crowd = gather(entrants, "socartes", format="swiss", round_count=2, final_table=True)
    organiser.post(f"{crowd.url}start/", round=1)
    crowd.play_round(1)
    crowd.reaches("resting")

    site.kill()
    crowd.hang_up()
    crowd.move_deadline(seconds=0)
    crowd.write("rest_seconds", 0)
    site.start()
    crowd.play_round(2)
    crowd.play_round(3)
    crowd.reaches("finished")

    first, second, [final] = rounds = games_of(crowd)
    assert names_in(first) == names_in(second) == sorted(crowd.people)
    before = standings_from([first, second])
    finalists = {finish.name for finish in final}
    leading = sorted(line.place for line in before.values())[:4]
    assert sorted(before[name].place for name in finalists) == leading
    check_the_books(crowd, rounds)
    check_the_pages(crowd, organiser, standings_from(rounds, final_table=True))
    assert site.errors == ""


def test_a_knockout_survives_a_kill_while_its_tables_are_opening(site, organiser, gather):
    crowd = gather(30, "soft-poker", format="knockout", table_size=3)
    crowd.write("rest_seconds", 0)
    organiser.post(f"{crowd.url}start/", round=1)
    crowd.sit_down(1)
    site.sql(STALL)
    crowd.play_on()

    eventually(lambda: crowd.tables_of(2))
    site.kill()
    site.sql("DROP TRIGGER stall")
    assert crowd.tables_of(2) == 3 * [None]
    site.start()
    crowd.play_round(2)
    crowd.play_round(3)
    crowd.reaches("finished")

    rounds = games_of(crowd)
    assert names_in(rounds[0]) == sorted(crowd.people)
    assert [len(set(names_in(tables))) for tables in rounds] == [30, 10, 3]
    for tables, following in pairwise(rounds):
        winners = [finish.name for table in tables for finish in table if finish.place == 1]
        assert sorted(winners) == names_in(following)
    check_the_books(crowd, rounds)
    check_the_pages(crowd, organiser, standings_from(rounds, knockout=True))
    assert site.errors == ""


def test_a_start_that_passed_while_the_server_was_down_waits_for_pages(site, organiser, gather):
    tomorrow = f"{datetime.now(UTC) + timedelta(days=1):%Y-%m-%dT%H:%M}"
    crowd = gather(4, "socartes", round_count=1, timed=True, starts_at=tomorrow, time_zone="UTC")
    site.kill()
    crowd.move_deadline(hours=-1)
    missed, restarted = crowd.read("deadline"), datetime.now(UTC)
    site.start()

    eventually(lambda: crowd.read("deadline") != missed)
    assert crowd.read("phase") == "entering"
    put_off_until = datetime.fromisoformat(crowd.read("deadline")).replace(tzinfo=UTC)
    assert put_off_until >= restarted + timedelta(seconds=30)
    crowd.move_deadline(seconds=0)
    crowd.play_round(1)
    crowd.reaches("finished")

    rounds = games_of(crowd)
    assert [names_in(tables) for tables in rounds] == [sorted(crowd.people)]
    check_the_books(crowd, rounds)
    check_the_pages(crowd, organiser, standings_from(rounds))
    assert site.errors == ""
