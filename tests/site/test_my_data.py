import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Group, User
from games.decks.models import Collection
from games.tables.pages.replays import record_of
from tests.tables.helpers import finish, playing

pytestmark = pytest.mark.django_db


def download(client, person):
    client.force_login(person)
    with ZipFile(BytesIO(b"".join(client.get("/account/data/")))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_it_holds_all_that_is_mine_and_nothing_else(client, sam, tmp_path, capsys):
    mae = User.objects.create_user("Maé", "mae@example.org", "secret")
    tom = User.objects.create_user("tom2016", "tom@example.org")
    own, shared, _others = (finish(playing(one, tom)) for one in (mae, sam, sam))
    shared.seating[1].teammates.add(mae)
    playing(mae, tom)
    Group.objects.create(name="CE2").memberships.create(person=mae)
    Group.objects.create(name="CM1", closed=True).join_requests.create(person=mae)
    Collection.objects.filter(key="nature-en").update(owner=mae, name="../Mine")

    files = download(client, mae)
    games = [json.loads(line) for line in files["games.jsonl"].splitlines()]
    assert [game.pop("table")["my_seats"] for game in games] == [[0], [1]]
    assert games == [record_of(own), record_of(shared)]
    assert json.loads(files["account.json"])["email"] == "mae@example.org"
    assert [group["name"] for group in json.loads(files["groups.json"])] == ["CE2", "CM1"]
    [collection] = json.loads(files["collections.json"])
    assert ".." not in collection["file"]
    assert b"Jupiter" in ZipFile(BytesIO(files.pop(collection["file"]))).read("deck.csv")
    for secret in ("tom2016", "tom@", mae.password):
        assert secret.encode() not in b"".join(files.values())

    (tmp_path / "games.jsonl").write_bytes(files["games.jsonl"])
    call_command("replay", str(tmp_path / "games.jsonl"), "--json")
    results = [json.loads(line)["result"] for line in capsys.readouterr().out.splitlines()]
    assert [result["places"] for result in results] == [own.result.places, shared.result.places]


def test_more_games_take_no_more_queries(client, lea, sam):
    counts = set()
    client.force_login(lea)
    for _ in range(3):
        finish(playing(lea, sam))
        with CaptureQueriesContext(connection) as queries:
            client.get("/account/data/")
        counts.add(len(queries))
    assert counts == {23}
