"""A tournament on PostgreSQL and Redis, with two workers and two schedules that race each other."""

import psycopg
import pytest
from celery import Celery

from tests.live.entrants import Crowd, organise
from tests.live.people import Person
from tests.live.servers import SiteOnServers
from tests.live.site import eventually
from tests.live.tournament_checks import (
    check_the_books,
    check_the_pages,
    games_of,
    names_in,
    standings_from,
)

RIVALS = dict.fromkeys(["one", "two"], "tables,tournaments,imports,prints")
WAITING = """SELECT application_name, wait_event FROM pg_stat_activity
WHERE wait_event_type = 'Lock'"""


@pytest.fixture
def site(database_url, redis_url, tmp_path):
    site = SiteOnServers(tmp_path, database_url, redis_url, workers=RIVALS, beats=2)
    for name in RIVALS:
        site.commands[name].append("--concurrency=4")
    with site.serving():
        yield site
        assert [process.poll() for process in site.processes.values()] == 4 * [None]


@pytest.fixture
def advance_many_times(redis_url):
    with Celery(broker=redis_url, set_as_current=False, fixups=[]) as app:

        def send(tournament_id):
            for _ in range(40):  # more than one worker takes at once
                app.send_task(
                    "games.tournaments.tasks.advance", [tournament_id], queue="tournaments"
                )

        yield send


def test_nothing_is_done_twice_by_rival_workers_nor_lost_with_one(
    site, advance_many_times, database_url
):
    organiser = Person(site, "Durand")
    with Crowd(site, organise(organiser, "socartes", format="swiss", table_size=3)) as crowd:
        crowd.enter(Person(site, f"Player {number}") for number in range(1, 10))
        crowd.write("rest_seconds", 0)
        organiser.post(f"{crowd.url}start/", round=1)
        advance_many_times(crowd.id)
        crowd.sit_down(1)
        last_moves = crowd.play_up_to_the_last_moves()

        # Whoever pairs the next round is held half way, with both workers queueing behind it.
        with psycopg.connect(database_url) as obstacle:
            obstacle.execute("LOCK TABLE tournaments_round IN SHARE MODE")
            crowd.play(last_moves)
            advance_many_times(crowd.id)
            [pairing] = eventually(lambda: [n for n, on in site.sql(WAITING) if on == "relation"])
            eventually(lambda: {name for name, _ in site.sql(WAITING)} >= RIVALS.keys())
            site.kill(pairing)

        crowd.sit_down(2)
        last_moves = crowd.play_up_to_the_last_moves()
        advance_many_times(crowd.id)
        crowd.play(last_moves)
        crowd.reaches("finished")

    rounds = games_of(crowd)
    assert [names_in(tables) for tables in rounds] == 2 * [sorted(crowd.people)]
    check_the_books(crowd, rounds)
    check_the_pages(crowd, organiser, standings_from(rounds))
    assert site.sql("SELECT sum(deadlocks) FROM pg_stat_database") == [(0,)]
