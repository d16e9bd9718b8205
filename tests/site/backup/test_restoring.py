"""`tablee restore`."""

import errno
import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import connection, connections

from accounts.actions import admit_guest
from accounts.models import User
from games.decks.actions.history import record
from games.decks.models import Card, Collection
from games.decks.pictures import store_picture, stored_file
from games.learning.models import Progress
from games.learning.progress import record as record_answers
from games.learning.upkeep import rebuild
from games.site.backup.contents import holds_anything
from games.site.locks import hold_data_folder
from games.stats.actions.upkeep import sweep
from games.stats.models import Credit, Rating
from games.tables.models import Table
from games.tables.storage.histories import history_of
from games.turn_mails.models import Subscription
from tests.learning.logs import all_progress, answer
from tests.site.backup.files import altered, manifest_of, members, refusal, tablee
from tests.stats.results import account, counted, group_of
from tests.tables.helpers import finish
from tests.tournaments.running import started
from tests.tournaments.seasons.making import new_season

# Made at the first migrations. It is never made again: every release must restore it.
EARLY_BACKUP = Path(__file__).with_name("early-backup.zip")
TYPES = "tables/django_content_type.jsonl"


def every_row():
    models = apps.get_models(include_auto_created=True)
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


@pytest.mark.slow
def test_a_restored_site_is_the_same_to_the_last_row(move_house, lea, sam, settings, tmp_path):
    ada, bob = account("Ada"), account("Bob")
    group_of(ada, bob, name="Les « CM1 »\t\\N \u2028\u200f'\"")
    counted(ada, bob, rated=True)
    counted([lea, sam], bob)
    started(ada, [lea, sam, bob], table_size=3)
    new_season(ada, [lea, bob], best=2).places.create(person=lea, place=1)
    Card.objects.filter(name="Mars").update(picture=(picture := store_picture(b"red", ".png")))
    record(ada, [collection := Collection.objects.first()], "Imported from a file.")
    mars = Card.objects.filter(name="Mars").first()
    record_answers(lea.pk, [answer(lea, mars, "=\\N\t« Vénus »"), answer(lea, mars, days=1)])
    table = Table.objects.filter(status="playing").first()
    table.attempts.create(seat=0, card="A1", number=0, right=False, version=1, person=sam)
    Subscription.objects.create(person=ada).mailedturn_set.create(table=table, version=1)
    sam.revisions.create(collection=collection, steps=[{"card": mars.key}])
    last_id = account("Gone").pk
    User.objects.filter(pk=last_id).delete()
    before = every_row()
    assert before[Rating]
    assert before[Progress]
    tablee("backup", file := tmp_path / "site.zip")

    folder = move_house()
    out, err = tablee("restore", file.rename(tmp_path / "ma sauvegarde (1)"))
    assert ("People: 4." in out, err) == (True, "")
    assert every_row() == before
    derived = all_progress()
    assert (rebuild(), all_progress()) == (1, derived)
    assert LogEntry.objects.get().get_edited_object() == collection
    assert stored_file(picture).read_bytes() == b"red"
    assert (folder / "secret-key").read_text() == settings.SECRET_KEY
    assert admit_guest("Zoé", "🐸").pk == last_id + 1
    assert not list(settings.WORK_ROOT.iterdir())


@pytest.fixture
def occupied(move_house, tmp_path):
    """A site of one row, and a backup small enough to be loaded in no time."""
    folder = move_house()
    tablee("migrate", "contenttypes")
    ContentType.objects.create(app_label="a", model="second")
    tablee("backup", file := tmp_path / "small.zip")
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE tables_later (name text)")
        cursor.execute("INSERT INTO tables_later VALUES ('mine')")
    return folder, file


def assert_untouched(folder):
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM tables_later")
        assert cursor.fetchall() == [("mine",)]
    assert (folder / "secret-key").read_text() == "the key that was here"
    assert not [*folder.glob("*.part"), *folder.glob("work/*"), *folder.glob("pictures/*")]


@pytest.mark.slow
def test_an_early_backup_takes_a_sites_place_when_told_and_is_migrated(occupied):
    folder, _ = occupied
    assert "add --replace" in refusal("restore", EARLY_BACKUP)
    assert_untouched(folder)
    tablee("restore", EARLY_BACKUP, "--replace")
    assert "tables_later" not in connection.introspection.table_names()
    assert "accounts_group" not in manifest_of(EARLY_BACKUP)["tables"]
    tablee("migrate", "--check")
    assert len({person.handle for person in User.objects.all()} - {""}) == 2
    assert history_of(Table.objects.get(status="finished")).game.over
    sweep()
    assert Credit.objects.count() == 2
    assert finish(Table.objects.get(status="playing")).result


def test_a_site_is_empty_until_it_has_more_than_the_bundled_decks(decks):
    assert not holds_anything()
    Card.objects.filter(name="Mars").update(text="Our own words.")
    assert holds_anything()


def test_a_site_that_is_served_or_connected_to_is_left_alone(occupied, monkeypatch):
    folder, file = occupied
    lock = hold_data_folder()
    assert "in use" in refusal("restore", file, "--replace")
    lock.release()
    monkeypatch.setattr("games.site.backup.replacing.LEAVING_SECONDS", 0)
    worker = connections["default"].copy()
    worker.cursor().execute("SELECT * FROM tables_later")
    assert "in use" in refusal("restore", file, "--replace")
    worker.close()
    assert_untouched(folder)


def test_a_file_that_is_no_sound_backup_gets_one_message_and_changes_nothing(occupied, tmp_path):
    folder, file = occupied
    whole, rows = altered(file).read_bytes(), members(file)[TYPES]
    for content, said in {
        b"": "not a backup",
        b"Dear diary": "not a backup",
        b"SQLite format 3\0": "SQLite database",
        whole[: len(whole) // 2]: "cut short",
        whole.replace(b'"contenttype"', b'"contenttypo"'): f"damaged: {TYPES}",
    }.items():
        (tmp_path / "bad").write_bytes(content)
        assert said in refusal("restore", tmp_path / "bad", "--replace")
    steps = manifest_of(file)["migrations"]
    first, *_, last = rows.splitlines(keepends=True)
    for changes, said in [
        ({"files": {"tablee-backup.json": None}}, "not a backup"),
        ({"files": {"tablee-backup.json": "[" * 100_000}}, "damaged"),
        ({"pictures": None}, "damaged: tablee-backup.json"),
        ({"format": 2, "tables": "anything"}, "later release"),
        ({"migrations": [*steps, ["tables", "9999_later"]]}, "later release"),
        ({"migrations": steps[1:]}, "damaged"),
        ({"tables": {}}, "damaged"),
        ({"tables": []}, "damaged"),
        ({"pictures": 1}, "damaged"),
        ({"files": {"pictures/../../../climbed.svg": "up"}}, "no place in a backup"),
        ({"files": {f"{tmp_path}/climbed.svg": "up"}}, "no place in a backup"),
        ({"files": {"secret-key": None}}, "damaged"),
        ({"files": {TYPES: None}}, "damaged"),
        ({"files": {TYPES: first}}, "damaged"),
        ({"files": {TYPES: rows + b"{"}}, f"damaged: {TYPES}"),
        ({"files": {TYPES: rows.replace(last, first)}}, "the site is as it was"),
        ({"files": {TYPES: rows.replace(last, json.dumps([{}] * 3).encode())}}, ""),
    ]:
        assert said in refusal("restore", altered(file, **changes), "--replace"), changes
    assert "Is a directory" in refusal("restore", tmp_path, "--replace")
    assert "No such file" in refusal("restore", tmp_path / "nowhere.zip")
    assert not list(tmp_path.rglob("climbed*"))
    assert_untouched(folder)


@pytest.mark.parametrize("slash", ["/", "\\"])
@pytest.mark.slow
def test_a_backup_that_was_unpacked_and_zipped_again_is_restored(occupied, tmp_path, slash):
    litter = ["site/", "site/.DS_Store", "site/pictures/Thumbs.db", "__MACOSX/site/._secret-key"]
    files = {f"site/{name}": data for name, data in members(occupied[1]).items()}
    with ZipFile(again := tmp_path / "again.zip", "w") as zipped:
        for name, data in (files | dict.fromkeys(litter, b"")).items():
            zipped.writestr(name.replace("/", slash), data)
    tablee("restore", again, "--replace")
    assert ContentType.objects.filter(model="second").exists()


def test_a_disk_that_fills_after_the_rows_are_in_leaves_the_site_as_it_was(occupied, monkeypatch):
    def full(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    folder, file = occupied
    monkeypatch.setattr("games.site.backup.restoring._migrate_forward", full)
    assert "as it was: No space left" in refusal("restore", file, "--replace")
    assert_untouched(folder)
