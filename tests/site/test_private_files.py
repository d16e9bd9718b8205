"""Other users of the computer read nothing of the site, whoever made its folder."""

import os

import pytest

from games.site.private_files import protect_data
from tests.config.test_sqlite import cursor_on


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def open_to_others(folder):
    return {path.name for path in folder.iterdir() if path.stat().st_mode & 0o077}


def test_a_database_and_its_logs_are_private_whether_new_or_not(tmp_path, django_db_blocker):
    with django_db_blocker.unblock(), cursor_on(tmp_path / "db") as first:
        first.execute("PRAGMA journal_mode=WAL")
        first.execute("CREATE TABLE notes (author)")
        assert {path.name for path in tmp_path.iterdir()} == {"db", "db-wal", "db-shm"}
        assert open_to_others(tmp_path) == set()
        for path in tmp_path.iterdir():
            path.chmod(0o644)
        with cursor_on(tmp_path / "db"):
            assert open_to_others(tmp_path) == set()


def test_what_is_ours_is_closed_and_the_rest_of_the_folder_is_left_alone(tmp_path):
    tmp_path.chmod(0o755)
    for name in ("secret-key", "administrator-token", "tablee.sqlite3", "tablee.sqlite3-wal", "cv"):
        (tmp_path / name).touch()
    for name in ("pictures", "before-upgrades", "cluster"):
        (tmp_path / name).mkdir()
    protect_data(tmp_path)
    assert (open_to_others(tmp_path), tmp_path.stat().st_mode & 0o777) == ({"cv"}, 0o755)
