"""A disk that fills up is noticed, and told to players, administrators, monitors and the log."""

import errno
import io
import logging
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from types import SimpleNamespace

import psycopg
import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.limits import disk
from accounts.limits.disk import MB
from accounts.models import User
from config.cli.welcome import welcome
from config.server.logs import NoiseFilter, RedactingFormatter
from games.site import liveness, tasks

NO_SPACE = OSError(errno.ENOSPC, "No space left on device")


class Machine:
    """The free space and the clock that `disk` sees."""

    free, total, now = 5000 * MB, 10_000 * MB, 0

    def later(self, seconds=1, free=None):
        self.now += seconds
        self.free = self.free if free is None else free
        return disk.level()


@pytest.fixture(autouse=True)
def machine(monkeypatch):
    machine = Machine()
    monkeypatch.setattr(shutil, "disk_usage", lambda path: machine)
    monkeypatch.setattr(disk, "time", SimpleNamespace(monotonic=lambda: machine.now))
    disk.forget()
    yield machine
    disk.forget()


@pytest.fixture
def log():
    """What the product's own filter and format would let out."""
    handler = logging.StreamHandler(io.StringIO())
    handler.addFilter(NoiseFilter())
    handler.setFormatter(RedactingFormatter())
    logging.root.addHandler(handler)
    yield lambda: handler.stream.getvalue().splitlines()
    logging.root.removeHandler(handler)


@pytest.fixture
def client(db):
    return Client(raise_request_exception=False)


@pytest.fixture
def administrator(db):
    return User.objects.create_superuser("odile", password="a long password")


def sqlite_error(statement="INSERT INTO t VALUES (zeroblob(100000))"):
    with closing(sqlite3.connect(":memory:")) as db, pytest.raises(sqlite3.Error) as caught:
        db.executescript(f"CREATE TABLE t (a); PRAGMA max_page_count = 2; {statement}")
    return caught.value


def writes_fail(cause=None, of=""):
    def execute(run, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE")) and of in sql:
            raise OperationalError from cause or sqlite_error()
        return run(sql, *rest)

    return connection.execute_wrapper(execute)


def test_the_level_follows_the_free_space(machine):
    levels = [machine.later(free=free * MB).name for free in (200, 199, 1, 0.9, 300)]
    assert levels == ["OK", "LOW", "LOW", "FULL", "OK"]


def test_the_disk_is_measured_once_a_second_at_most(machine):
    assert not disk.is_full()
    assert machine.later(0.5, free=0) is disk.Level.OK
    assert machine.later(0.5) is disk.Level.FULL


def test_a_disk_that_gives_no_size_is_not_full(machine):
    machine.total = machine.free = 0
    assert not disk.is_full()


@pytest.mark.parametrize("error", [NO_SPACE, OSError(errno.EDQUOT, "")])
def test_a_file_that_found_no_room_is_logged_once_and_stops_no_game(error, log):
    assert [disk.note_failure(error), disk.note_failure(error)] == [True, True]
    assert not disk.is_full()
    assert [line[:20] for line in log()] == ["A file found no room"]


@pytest.mark.parametrize("error", [sqlite_error(), psycopg.errors.DiskFull()])
def test_a_write_that_found_no_room_is_remembered_for_a_while(machine, error):
    assert disk.note_failure(error)
    assert machine.later(9) is disk.Level.FULL
    assert machine.later(1) is disk.Level.OK


@pytest.mark.parametrize(
    "error",
    [OSError(errno.EACCES, ""), sqlite_error("SELECT b"), psycopg.errors.OutOfMemory(), None],
)
def test_other_errors_are_not_a_full_disk(error):
    assert not disk.note_failure(error)
    assert not disk.is_full()


def test_a_failure_is_forgotten_as_soon_as_room_is_made(machine):
    machine.later(free=0)
    disk.note_failure(sqlite_error())
    assert machine.later(free=500 * MB) is disk.Level.OK


@pytest.mark.parametrize(
    ("free", "plain", "strict"),
    [
        (500, (200, "ok\n"), (200, "ok\n")),
        (50, (200, "ok\ndisk:low\n"), (503, "disk:low\n")),
        (0, (503, "disk\n"), (503, "disk\n")),
    ],
)
def test_health_names_the_disk(client, machine, monkeypatch, free, plain, strict):
    monkeypatch.setattr(liveness, "alive", set)
    machine.free = free * MB
    answers = [client.get(path) for path in ("/healthz", "/healthz?all")]
    assert [(answer.status_code, answer.text) for answer in answers] == [plain, strict]


@pytest.mark.parametrize("table", ["accounts_user", "django_session"])
def test_a_request_that_finds_no_room_says_so(transactional_db, client, administrator, log, table):
    login = {"username": "odile", "password": "a long password"}
    with writes_fail(of=table):
        answer = client.post(reverse("login"), login, headers={"Accept-Language": "fr"})
    assert (answer.status_code, answer["Retry-After"]) == (503, "10")
    assert "Le disque du serveur est plein" in answer.text
    assert [line[:16] for line in log()] == ["The disk is full"]


def test_a_session_that_cannot_be_saved_is_no_bad_request(transactional_db, client, administrator):
    with writes_fail(of='UPDATE "django_session"'):
        answer = client.post(reverse("login"), {"username": "odile", "password": "a long password"})
    assert answer.status_code == 503
    assert disk.full_message() in answer.text


def test_a_database_that_is_down_is_told_as_such(transactional_db, client, administrator, log):
    with writes_fail(sqlite_error("SELECT b")):
        answer = client.post(reverse("login"), {"username": "odile", "password": "a long password"})
    assert "cannot reach its database" in answer.text
    assert "Traceback (most recent call last):" in log()


def test_the_log_tells_each_change_once_and_reminds_of_a_full_disk(machine, log):
    for free, seconds in [(500, 60), (150, 60), (0, 700), (500, 60)]:
        for _ in range(seconds):
            machine.later(free=free * MB)
    assert [line.partition(" free in ")[0] for line in log()] == [
        "The disk is nearly full (150 MB",
        *["The disk is full (0 MB"] * 2,
        "The disk has room again (500 MB",
    ]


def test_a_disk_that_hovers_at_a_threshold_does_not_fill_the_log(machine, log):
    for free in [199, 201] * 30:
        machine.later(free=free * MB)
    assert len(log()) == 3


def test_tasks_that_find_no_room_log_one_line(monkeypatch, log):
    def clean_up():
        raise OperationalError from sqlite_error()

    monkeypatch.setattr(tasks, "clean_up", clean_up)
    assert all(tasks.sweep.apply().failed() for _ in range(3))
    [line] = log()
    assert line.startswith("The disk is full (a write failed with SQLITE_FULL, despite 5000 MB")


def test_an_idle_site_warns_of_a_low_disk(db, machine, log):
    machine.free = 50 * MB
    tasks.sweep.apply()
    assert log()[0].startswith("The disk is nearly full")


@pytest.mark.parametrize("path", ["/", "/admin/", "/admin/accounts/user/"])
def test_an_administrator_is_warned_and_then_told(client, machine, administrator, path):
    client.force_login(administrator)
    assert 'id="disk"' not in client.get(path).text
    machine.later(free=150 * MB)
    page = client.get(path).text
    assert "disk is nearly full" in page
    assert "Free space: 150.0\xa0MB" in page
    machine.later(free=0)
    assert "disk is full" in client.get(path).text


def test_the_first_visit_of_the_day_opens_on_a_full_disk(transactional_db, client, administrator):
    client.force_login(administrator)
    User.objects.update(seen_on=date(2020, 1, 1))
    with writes_fail():
        answer = client.get("/admin/")
    assert answer.status_code == 200
    assert "Check the database’s disk" in answer.text  # since the data folder's has room


def test_others_get_no_note_and_no_extra_query(client, machine):
    client.force_login(User.objects.create_user("editor", is_staff=True))
    client.get("/")
    with CaptureQueriesContext(connection) as queries:
        client.get("/")
    usual = len(queries)
    machine.later(free=0)
    with CaptureQueriesContext(connection) as queries:
        assert 'id="disk"' not in client.get("/").text
    assert len(queries) == usual


def test_a_server_that_starts_on_a_full_disk_says_so(machine):
    assert "disk is full" not in welcome("127.0.0.1", 8000, None)
    machine.later(free=0)
    assert "disk is full" in welcome("127.0.0.1", 8000, None)
