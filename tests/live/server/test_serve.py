import json
import re
import signal
import socket
import stat
from random import Random

import psutil
import pytest

from tests.live.people import Person, frame_with, moves_in, send_move, table_of, version_in
from tests.live.site import Site, eventually


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A true first start, in an empty folder."""
    site = Site(tmp_path_factory.mktemp("site"))
    with site.serving():
        yield site


def get(site, path, **headers):
    with site.client() as client:
        return client.get(path, headers=headers)


def test_a_first_start_is_safe_by_default(site):
    assert stat.S_IMODE((site.folder / "data/secret-key").stat().st_mode) == 0o600
    assert site.sql("SELECT * FROM accounts_user WHERE NOT is_guest") == []
    assert get(site, "/", host="elsewhere.test").status_code == 400
    assert "URLconf" not in get(site, "/nowhere/").text  # DEBUG is off
    assert "Only this computer can play" in site.output


def test_it_writes_nothing_outside_its_data_folder(site):
    assert {path.name for path in site.folder.iterdir()} == {"data", "out", "err"}


def test_it_listens_on_loopback_alone(site):
    sockets = psutil.Process(site.process.pid).net_connections()
    assert [found.laddr.ip for found in sockets if found.status == "LISTEN"] == ["127.0.0.1"]


def test_requests_leave_no_connection_open(site):
    def database_files():
        files = psutil.Process(site.process.pid).open_files()
        return sum(file.path.endswith(".sqlite3-wal") for file in files)

    before = database_files()
    for _ in range(30):
        assert get(site, "/").status_code == 200
    assert database_files() < before + 10  # the worker's threads open theirs as they start


def test_the_expert_plays_with_the_weights_that_come_with_it(site):
    done = site.run("arena", "--game", "socartes", "--bots", "expert,random", "--games", "2")
    assert done.returncode == 0, done.stderr


def test_the_printed_link_works_once_and_is_not_printed_again(own_site):
    link = re.search(r"http://\S+/administrator/\S+", own_site.start().output)[0]
    password = {"password": "sept familles", "password_again": "sept familles"}
    teacher = Person(own_site, "")
    teacher.post(link, username="prof", **password)
    assert "Nature et sciences" in teacher.http.get("/admin/decks/collection/").text
    own_site.kill()
    assert "administrator" not in own_site.start().output
    assert get(own_site, link).status_code == 404


def test_ctrl_c_stops_it_quietly_with_a_game_under_way(own_site):
    [lea] = table_of(own_site.start(), "Léa", bots=2)
    with lea.socket():
        own_site.process.send_signal(signal.SIGINT)
        assert own_site.process.wait(30) == 0
    assert own_site.errors == ""


def test_a_busy_port_gets_a_clear_message(own_site):
    with socket.create_server(("127.0.0.1", own_site.port)):
        refusal = own_site.run("serve", "--port", str(own_site.port))
    assert refusal.returncode == 1
    assert f"Port {own_site.port} is busy" in refusal.stderr
    assert "Traceback" not in refusal.stderr


def test_a_second_server_on_one_folder_gets_a_clear_message(site):
    refusal = site.run("serve", "--port", "0")
    assert (refusal.returncode, refusal.stdout, refusal.stderr.count("\n")) == (1, "", 1)
    assert f"already running on the data folder {site.folder / 'data'}." in refusal.stderr
    assert get(site, "/healthz?all").text == "ok\n"


def test_a_data_folder_that_cannot_be_used_gets_a_clear_message(tmp_path):
    (tmp_path / "data").write_text("a file is in the way")
    refusal = Site(tmp_path, LANGUAGE="fr").run("serve")
    assert (refusal.returncode, refusal.stderr.count("\n")) == (1, 1)
    assert "Le dossier de données" in refusal.stderr


def test_a_database_url_that_is_not_postgresql_gets_a_clear_message(tmp_path):
    refusal = Site(tmp_path, DATABASE_URL="sqlite:///other.db").run("serve")
    assert (
        refusal.stderr == "The settings cannot be used: DATABASE_URL must start with postgres://\n"
    )


def test_postgresql_without_its_driver_gets_a_clear_message(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['psycopg'] = None")
    site = Site(tmp_path, DATABASE_URL="postgres://tablee@%2Fnowhere/x", PYTHONPATH=str(tmp_path))
    assert site.run("serve").stderr.endswith(': pip install "psycopg[binary,pool]"\n')


def test_commands_work_on_an_empty_folder(tmp_path):
    empty = Site(tmp_path)
    record = {"format": 1, "game": "socartes", "players": 2, "options": {"families": 4}, "log": []}
    (tmp_path / "game.json").write_text(json.dumps(record))
    answer = json.loads(empty.run("replay", "game.json", "--json").stdout)
    assert answer == {"result": None, "to_move": None, "legal": [], "events": []}
    assert empty.run("createsuperuser", "--noinput", "--username", "prof").returncode == 0


def test_after_kill_9_every_acknowledged_move_is_there_and_the_bots_go_on(own_site):
    [lea] = table_of(own_site.start(), "Léa", bots=2, size="champions")
    acknowledged, source = {}, Random(0)
    for _ in range(3):
        with lea.socket() as live:
            for _ in range(2):
                page = eventually(lambda: moves_in(page := lea.page()) and page)
                version, move = version_in(page), source.choice(moves_in(page))
                send_move(live, version, move)
                assert f'"{version}"></div>' in frame_with(live, 'id="receipt"')
                acknowledged[version] = move | {"seat": 0}
            own_site.kill()
        log = own_site.log(lea.table)
        assert {version: log[version] for version in acknowledged} == acknowledged
        own_site.start()
    assert eventually(lambda: moves_in(lea.page()))
