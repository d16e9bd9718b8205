"""`tablee backup`."""

import errno
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from games.site.backup import saving
from games.tables.models import Move
from tests.site.backup.files import manifest_of, members, refusal, tablee
from tests.tables.helpers import ask, playing

pytestmark = pytest.mark.django_db(transaction=True)


def test_moves_go_on_during_a_backup_which_holds_none_of_them(lea, sam, tmp_path, monkeypatch):
    table, write_rows, moves = playing(lea, sam), saving.write_rows, ["B3", "A3"]

    def move():
        ask(table, lea, moves.pop(), 1)
        connection.close()

    def move_then_write(model, out):
        if moves:
            with ThreadPoolExecutor() as another:
                another.submit(move).result()
        return write_rows(model, out)

    monkeypatch.setattr(saving, "write_rows", move_then_write)
    tablee("backup", file := tmp_path / "site.zip")
    assert Move.objects.count() == 3
    assert members(file)["tables/tables_move.jsonl"].count(b"\n") == 1
    everything = set(connection.introspection.table_names()) - {"django_migrations"}
    assert manifest_of(file)["tables"].keys() == everything


def test_a_folder_gets_a_dated_private_file_that_is_not_silently_overwritten(lea, tmp_path):
    (folder := tmp_path / "clé USB").mkdir()
    out, err = tablee("backup", folder)
    [file] = folder.iterdir()
    assert (Path(out.strip()), stat.S_IMODE(file.stat().st_mode)) == (file, 0o600)
    assert "People: 1. Tables: 0." in err
    lea.delete()
    assert "add --replace" in refusal("backup", file)
    assert manifest_of(file)["tables"]["accounts_user"]["rows"] == 1
    assert "People: 0." in tablee("backup", file, "--replace")[1]
    assert manifest_of(file)["tables"]["accounts_user"]["rows"] == 0


def test_it_writes_nowhere_that_it_should_not(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Dear diary")
    assert "is not a backup" in refusal("backup", notes, "--replace")
    assert "No such file" in refusal("backup", f"{tmp_path}/unplugged/")
    assert "Cannot write" in refusal("backup", tmp_path / ("long" * 100))
    assert "Name a file" in refusal("backup", "-")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["Dear diary"]


def test_a_full_disk_leaves_the_earlier_backup_and_nothing_else(tmp_path, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    (file := tmp_path / "site.zip").write_bytes(b"PK of last week")
    monkeypatch.setattr("zipfile._ZipWriteFile.write", full)
    assert "No space left" in refusal("backup", file, "--replace")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"PK of last week"]


def test_an_empty_folder_is_backed_up_with_a_warning(move_house, tmp_path):
    move_house()
    assert "Is TABLEE_DATA_DIR right?" in tablee("backup", tmp_path / "site.zip")[1]


def test_a_site_from_a_later_release_is_not_backed_up_in_part(move_house, tmp_path):
    move_house()
    MigrationRecorder(connection).record_applied("tables", "9999_later")
    assert "later release" in refusal("backup", tmp_path / "site.zip")
