"""The child processes in which people's files are read."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import BoundedSemaphore

import psutil
import pytest
from django.db import connection
from django.utils import translation

from games.decks.limits import DeckFileError, LimitError
from games.decks.subprocesses import parent
from games.decks.subprocesses.parent import run_in_child
from tests.databases import on_postgresql
from tests.decks import child_jobs
from tests.decks.conftest import logged_in
from tests.decks.helpers import confirm, photo, send, zip_of
from tests.live.site import eventually


def ended(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def test_a_child_reports_progress_at_a_low_priority_and_ends():
    steps = []
    pid, priority, has_models = run_in_child(
        child_jobs.describe, seconds=60, progress=lambda *step: steps.append(step)
    )
    assert (steps, has_models, ended(pid)) == ([(1, 2)], False, True)
    if sys.platform == "win32":
        assert priority == psutil.BELOW_NORMAL_PRIORITY_CLASS
    else:
        assert priority > os.nice(0) or priority == 19


def test_a_refusal_comes_back_in_the_active_language():
    with translation.override("fr"), pytest.raises(LimitError, match=r"limite de 5\s000 cartes"):
        run_in_child(child_jobs.refuse, seconds=60)


def test_a_child_that_takes_too_much_memory_fails_alone_and_is_logged(caplog):
    with pytest.raises(DeckFileError, match="Something went wrong"):
        run_in_child(child_jobs.hoard, seconds=60)
    assert "MemoryError" in caplog.text


def test_a_child_past_its_time_is_stopped(caplog):
    with pytest.raises(DeckFileError, match="Try again"):
        run_in_child(child_jobs.linger, seconds=0.01)
    assert "linger was stopped" in caplog.text


def test_a_call_waits_for_a_place_and_gives_it_back_however_it_ends(monkeypatch, caplog):
    monkeypatch.setattr(parent, "_places", BoundedSemaphore(1))
    monkeypatch.setattr(parent, "TURN_SECONDS", 0)
    pids = []

    def start_another(pid, total):
        pids.append(pid)
        run_in_child(os.getpid, seconds=60)

    with pytest.raises(DeckFileError, match="Try again"):
        run_in_child(child_jobs.linger, seconds=60, progress=start_another)
    assert "getpid found no free process" in caplog.text
    eventually(lambda: ended(pids[0]))
    assert run_in_child(os.getpid, seconds=60) != os.getpid()


def test_a_call_holds_no_place_in_the_databases_pool(transactional_db):
    connection.ensure_connection()
    run_in_child(os.getpid, seconds=60)
    assert (connection.connection is None) == on_postgresql()


def test_a_child_ends_when_its_parent_is_killed():
    code = (
        "import config; from games.decks.subprocesses.parent import run_in_child;"
        "from tests.decks.child_jobs import linger;"
        "run_in_child(linger, seconds=300, progress=lambda pid, total: print(pid, flush=True))"
    )
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "config.settings"}
    command, root = [sys.executable, "-c", code], Path(__file__).parents[2]
    with subprocess.Popen(command, env=environment, cwd=root, stdout=subprocess.PIPE) as server:
        pid = int(server.stdout.readline())
        server.kill()
    eventually(lambda: ended(pid))


def test_the_server_itself_neither_opens_nor_reads_a_deck(db, folders, monkeypatch):
    editor = logged_in("editor")
    content = zip_of({"deck.csv": "carte,famille\nZoo,okapi", "okapi.jpg": photo()})
    for name in (
        "files.formats.opening.open_file",
        "files.outline.read_deck",
        "photos.cleaning.clean_photo",
    ):
        monkeypatch.delattr(f"games.decks.{name}")
    collection = confirm(editor, send(editor, content), shape="long", family=0, card=1, headed="on")
    card = collection.families.get(name="Zoo").cards.get()
    assert (card.name, card.picture[-4:]) == ("okapi", ".jpg")
