"""The real server, its worker and the command."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.live.people import table_of
from tests.live.site import Site, eventually

GAMES = """
from random import Random
from tests.stats.results import account, finished
people, source = [account(f"p{n}", handle=f"p{n}") for n in range(6)], Random(0)
for _ in range(120):
    finished(*source.sample(people, 3), rated=True)
"""
TASKS = """
from games.stats.tasks import count_game
from games.tables.models import Table
for table in Table.objects.order_by("{order}")[:40]:
    count_game(table.id)
"""


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    yield site
    site.kill()


def test_the_command_works_on_an_empty_data_folder(site):
    done = site.run("rebuild_stats")
    assert (done.returncode, done.stdout) == (0, "Games: 0. Rated: 0. Added or corrected: 0.\n")


def test_a_served_game_is_counted_and_a_rebuild_beside_the_server_agrees(site):
    [lea] = table_of(site.migrated().start(), "Léa", bots=2)
    lea.post(f"/tables/{lea.table}/leave/")
    assert eventually(lambda: site.sql("SELECT place, with_bots FROM stats_credit"), 90) == [(3, 1)]
    done = site.run("rebuild_stats")
    assert done.stdout == "Games: 1. Rated: 0. Added or corrected: 0.\n"
    assert done.stderr.endswith("100%\n")
    assert site.errors == ""


def test_on_postgresql_processes_at_once_agree_with_a_rebuild(database_url, tmp_path, request):
    site = Site(tmp_path, DATABASE_URL=database_url, PYTHONPATH=str(request.config.rootpath))
    request.addfinalizer(site.kill)

    def run(arguments):
        done = site.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def figures():
        with psycopg.connect(database_url) as database:
            skills = "SELECT table_id, person_id, mu, sigma FROM stats_credit ORDER BY 1, 2"
            ratings = "SELECT person_id, points, games FROM stats_rating ORDER BY 1"
            return [database.execute(query).fetchall() for query in (skills, ratings)]

    run(["rebuild_stats"])
    run(["shell", "-c", GAMES])
    tasks = (["shell", "-c", TASKS.format(order=order)] for order in ("id", "-created_at"))
    with ThreadPoolExecutor(3) as processes:
        list(processes.map(run, [["rebuild_stats"], *tasks]))
    together = figures()
    assert sum(games for _, _, games in together[1]) == 360
    assert run(["rebuild_stats"]) == "Games: 120. Rated: 120. Added or corrected: 0.\n"
    assert figures() == together

    with site.start().client() as http:
        for url, status in {
            "/players/p0/?against=p1&page=999999&game=%00": 200,
            "/players/p0/?against=%00": 404,
            "/players/p0/album/": 200,
            "/leaderboard/": 200,
            "/leaderboard/?period=month": 200,
        }.items():
            assert http.get(url).status_code == status
    assert site.errors == ""
