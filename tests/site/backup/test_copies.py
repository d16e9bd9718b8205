"""The copies of a SQLite database that are kept before it is migrated."""

import itertools
import sqlite3
import stat
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection

from games.site.backup.copies import copies_folder
from games.site.backup.replacing import connected
from tests.site.backup.files import refusal, tablee


@pytest.fixture(autouse=True)
def early_site(django_db_blocker, settings, tmp_path, monkeypatch):
    """It has had one migration, and its latest row is still in the write-ahead log."""
    days = (datetime(2030, 1, 1, tzinfo=UTC) + timedelta(day) for day in itertools.count())
    monkeypatch.setattr("games.site.backup.copies.timezone", SimpleNamespace(now=days.__next__))
    settings.DATA_DIR = tmp_path
    with django_db_blocker.unblock(), connected(NAME=tmp_path / "tablee.sqlite3"):
        assert tablee("migrate", "contenttypes", "0001")[1] == ""  # a new one needs no copy
        connection.cursor().execute("CREATE TABLE notes AS SELECT 'mine'")
        yield


def kept():
    return sorted(file.name.removesuffix(".sqlite3") for file in copies_folder().iterdir())


def test_the_copy_is_whole_private_and_announced():
    said = tablee("migrate", "contenttypes")[1]
    [copy] = copies_folder().iterdir()
    assert str(copy) in said
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    with closing(sqlite3.connect(copy)) as before:
        assert before.execute("SELECT * FROM notes").fetchall() == [("mine",)]
        assert before.execute("SELECT name FROM django_migrations").fetchall() == [
            ("0001_initial",)
        ]
    assert tablee("migrate", "contenttypes")[1] == ""  # nor does one that is up to date


def test_the_last_three_are_kept():
    for step in ("0002", "0001", "0002", "0001"):
        tablee("migrate", "contenttypes", step)
    assert kept() == ["2030-01-02-000000-at-2", "2030-01-03-000000-at-1", "2030-01-04-000000-at-2"]


def test_an_upgrade_that_fails_again_and_again_keeps_the_copy_from_before_it():
    tablee("migrate", "sessions")
    connection.cursor().execute("CREATE TABLE auth_permission (in_the_way)")
    for _ in range(5):
        with pytest.raises(OperationalError, match="already exists"):
            tablee("migrate", "auth")
    assert kept()[1:] == [
        "2030-01-02-000000-at-2",
        "2030-01-03-000000-at-3",
        "2030-01-06-000000-at-3",
    ]


def test_with_no_room_for_a_copy_nothing_is_migrated():
    copies_folder().write_text("a file is in the way")
    assert "was not upgraded" in refusal("migrate", "contenttypes")
    assert "[ ] 0002" in tablee("showmigrations", "contenttypes")[0]


def test_a_damaged_database_is_replaced_only_when_told(tmp_path, settings, monkeypatch):
    settings.MEDIA_ROOT, settings.WORK_ROOT = tmp_path / "pictures", tmp_path / "work"
    monkeypatch.setattr("games.site.backup.restoring._migrate_forward", lambda: None)
    tablee("backup", file := tmp_path / "site.zip")
    connection.close()
    for name in ("tablee.sqlite3", "tablee.sqlite3-wal"):
        (tmp_path / name).write_bytes(b"noise" * 1000)
    assert "add --replace" in refusal("restore", file)
    tablee("restore", file, "--replace")
    assert "[X] 0001" in tablee("showmigrations", "contenttypes")[0]
