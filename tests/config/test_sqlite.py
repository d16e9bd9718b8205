import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from threading import Event

import pytest
from django.db.utils import ConnectionHandler

WRITES = ["INSERT INTO notes VALUES ('bot')"], ["BEGIN IMMEDIATE", "DELETE FROM notes", "COMMIT"]


@contextmanager
def cursor_on(file):
    databases = {
        "default": {"ENGINE": "config.databases.sqlite", "NAME": file, "OPTIONS": {"timeout": 20}}
    }
    with closing(ConnectionHandler(databases)["default"]) as database:
        yield database.cursor()


@pytest.mark.parametrize("statements", WRITES)
def test_a_writer_that_never_rests_does_not_keep_others_out(
    statements, tmp_path, django_db_blocker
):
    begun, served = Event(), Event()

    def let_the_other_through():
        with cursor_on(tmp_path / "notes") as busy:
            for _ in range(200):
                busy.execute("BEGIN IMMEDIATE")
                begun.set()
                time.sleep(0.02)
                busy.execute("COMMIT")
                if served.is_set():
                    return True
        return False

    with django_db_blocker.unblock(), cursor_on(tmp_path / "notes") as other:
        other.execute("PRAGMA journal_mode=WAL")
        other.execute("CREATE TABLE notes (author)")
        with ThreadPoolExecutor() as threads:
            outcome = threads.submit(let_the_other_through)
            for _ in range(10):
                begun.clear()
                if begun.wait(1):
                    for statement in statements:
                        other.execute(statement)
            served.set()
    assert outcome.result()
