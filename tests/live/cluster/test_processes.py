"""The same code on PostgreSQL and Redis: two web processes, and workers in others."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from random import Random

import psutil
import pytest

from config.workers.cluster.servers import Redis
from tests.api.programs import Program, programs, statuses_of_copies, table_for
from tests.databases import private_postgres
from tests.learning.table.helpers import locks_in, outcome_in
from tests.live.leaks import faces
from tests.live.people import Person, frame_with, moves_in, send_move, version_in
from tests.live.servers import SiteOnServers
from tests.live.site import eventually


@pytest.fixture(scope="module")
def postgres():
    with private_postgres() as server:
        yield server


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    if not Redis.program():
        pytest.skip("Needs Redis: `apt install redis-server` or `brew install redis`.")
    with Redis(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="module")
def site(postgres, redis, tmp_path_factory):
    """Both web processes start at once, on an empty database and an empty folder."""
    site = SiteOnServers(tmp_path_factory.mktemp("site"), postgres.url, redis.url, webs=2)
    try:
        yield site.start()
    finally:
        site.kill()


def health(site, path="/healthz", **options):
    with site.client(timeout=25, **options) as client:  # less than the pool would wait
        answer = client.get(path)
    return answer.status_code, answer.text.split()


@contextmanager
def frozen(server):
    parent = psutil.Process(server.process.pid)
    parent.suspend()
    children = parent.children()
    try:
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.suspend()
        yield
    finally:
        for process in (parent, *children):
            with suppress(psutil.NoSuchProcess):
                process.resume()


def test_servers_that_start_together_prepare_the_site_once(site):
    assert site.sql("SELECT 1 FROM django_migrations GROUP BY app, name HAVING count(*) > 1") == []
    assert site.sql("SELECT 1 FROM decks_collection GROUP BY name HAVING count(*) > 1") == []
    eventually(lambda: site.output.count("Ctrl-C") == 2)
    first, second = re.findall(r"/account/administrator/\S+", site.output)
    assert first == second
    assert site.errors == ""
    assert not [*site.folder.glob("data/*.sqlite3"), *site.folder.glob("celerybeat*")]


def test_a_whole_game_across_two_web_processes_and_a_worker(site):
    one, two = site.web(0), site.web(1)
    lea = Person(one, "Léa").set_table(bots=1)
    sam = Person(two, "Sam").join(lea)
    # No sticky sessions: each one's pages now come from the process that has not their socket.
    lea.http.base_url, sam.http.base_url = two.url, one.url
    lea.ready()
    sam.ready()

    def play(person):
        source, played = Random(0), 0
        with person.socket() as socket:
            frame = socket.recv(30)
            time.sleep(6)  # longer than the layer's blocking read, which must not kill the socket
            while 'class="finished"' not in frame:
                # Only news on the socket leads to a move, so each must hear of the other's.
                if moves := moves_in(page := person.page()):
                    send_move(socket, version_in(page), source.choice(moves))
                    played += 1
                frame = frame_with(socket, 'id="metadata"')
        return played, frame.count('class="laid-family')

    with ThreadPoolExecutor() as devices:
        for played, families in devices.map(play, [lea, sam]):
            assert played > 0
            assert families == 5
    assert {line.get("seat") for line in site.log(lea.table)} >= {0, 1, 2}
    assert eventually(lambda: "Finished" in lea.http.get("/").text)
    assert eventually(lambda: site.sql("SELECT at FROM tables_lastsweep"))
    assert site.errors == ""


def test_copies_of_an_answer_at_two_web_processes_count_once_and_reach_only_their_seat(site):
    one, two = site.web(0), site.web(1)
    lea = Person(one, "Léa").set_table(asking="type")
    sam = Person(two, "Sam").join(lea)
    lea.ready()
    sam.ready()
    card = next(iter(locks_in(lea.page())))
    fields = {"key": f"0.{card}.0", "answer": faces(site, lea.table)[card]["name"]}

    def answer(web):
        return outcome_in(lea.post(f"{web.url}/tables/{lea.table}/answer/", **fields).text)

    with lea.socket() as own, sam.socket() as other, ThreadPoolExecutor() as devices:
        for socket in (own, other):
            frame_with(socket, 'id="screen"')
        assert list(devices.map(answer, [two, one] * 3)) == ["right"] * 6
        [move] = moves_in(frame_with(own, "data-offers"))
        send_move(own, 1, move)
        assert version_in(frame_with(other, 'id="metadata"')) == 2
    assert site.sql("SELECT card, number FROM learning_attempt") == [(card, 0)]
    assert site.errors == ""


def test_a_pdf_asked_of_one_web_process_comes_from_the_other(site):
    lea = Person(site, "Léa").set_table()
    options = dict.fromkeys(["by_clue", "companions", "backs"], "False")
    lea.post("/collections/1/print/", families=1, jokers=0, **options)
    [(job,)] = eventually(lambda: site.sql("SELECT id FROM decks_job WHERE state = 'done'"))
    pdf = lea.http.get(f"{site.web(1).url}/collections/1/print/{job}.pdf")
    assert pdf.content.startswith(b"%PDF")
    assert site.errors == ""


def test_twenty_copies_of_a_move_at_two_web_processes_make_one_move(site):
    ada, bob = programs(site, "ada", "bob")
    table_id = table_for(ada, bob)
    senders = [ada, Program(site.web(1), ada.token)]
    assert statuses_of_copies(senders, table_id) == [200] + [409] * 19
    assert len(site.log(table_id)) == 2
    assert site.errors == ""


@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_no_request_fails_for_a_restart_of_postgresql_that_is_over(site, postgres, ending):
    lea = Person(site, "Léa").set_table()
    getattr(postgres, ending)()
    postgres.start()
    assert [lea.http.get("/").status_code for _ in range(5)] == [200] * 5


def test_a_request_that_waits_for_postgresql_is_served_once_it_is_back(site, postgres):
    lea = Person(site, "Léa").set_table()
    postgres.stop()
    with ThreadPoolExecutor() as device:
        page = device.submit(lea.http.get, "/")
        time.sleep(3)  # longer than the pool's attempts last
        postgres.start()
        assert page.result().status_code == 200


def test_health_names_a_server_that_hangs_even_to_someone_logged_in(site, postgres, redis):
    cookies = Person(site, "Léa").set_table().http.cookies
    with frozen(postgres):
        status, down = health(site, cookies=cookies)
        assert (status, down[0]) == (503, "database")
    eventually(lambda: health(site) == (200, ["ok"]))
    with frozen(redis):
        assert health(site) == (503, ["layer", "worker"])
    eventually(lambda: health(site) == (200, ["ok"]))


def test_health_fails_only_for_what_stops_games_unless_asked_for_all(site, redis):
    site.kill("beat", "slow")
    lesser = ["worker:tournaments", "worker:imports", "worker:prints", "schedule"]
    eventually(lambda: health(site) == (200, ["ok", *lesser]))
    assert health(site, "/healthz?all") == (503, lesser)
    site.kill("worker")
    eventually(lambda: health(site.web(1)) == (503, ["worker", *lesser]))
    redis.kill()
    eventually(lambda: health(site) == (503, ["layer", "worker"]))
