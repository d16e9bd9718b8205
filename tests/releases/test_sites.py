"""A site that an earlier release made opens whole: upgraded in place, or restored from its backup.

Opening one takes seconds, so one test makes all the checks.
"""

import json
from datetime import datetime, timedelta

import httpx
import pytest
from django.conf import Settings
from django.core.handlers.wsgi import WSGIHandler

from config.celery import app
from config.folders import secret_key
from games.site.actions import prepare_site
from games.tables import tasks as table_tasks
from games.tables.actions.outages import allow_time_to_return
from games.tables.models import Table
from games.tables.storage.cache import BoundedCache
from games.tournaments import tasks as tournament_tasks
from tests.databases import on_postgresql
from tests.live.people import Person
from tests.releases.stored import RELEASES, as_far_as
from tests.releases.visitors import cards_in, play, reading, table_calling
from tests.site.backup.conftest import move_house  # noqa: F401
from tests.site.backup.files import manifest_of, members, tablee

# What migrations have done on purpose. Every other stored value must stay as it was.
RENAMED = {
    "tables_seat.keeper_id": "device_owner_id",
    "tables_table.hall": "return_url",
    "tournaments_act.deed": "kind",
}
REWRITTEN = {
    "decks_collection.group_id",  # now rows of their own, which are checked apart
    "django_content_type.model",
    "stats_ledger.swept_to",
    "stats_ledger.full_sweep_at",
    "tournaments_tournament.starts_at",
    "tournaments_tournament.weekly",  # now `repeats`: see tests/tournaments/test_migrations.py
}
# What people are shown differently on purpose. Hugo leads a group, and so makes decks.
SEEN_ANEW = {("Hugo", "/admin/"): {"path": "/admin/decks/collection/"}}


@pytest.fixture
def tokens_spell_nothing():
    """In place of the usual fixture, which cannot read a real CSRF cookie."""


class OldSite:
    """Today's code in this process, a day after the release's server stopped.

    Time stands almost still, so that no cookie expires and no clock runs out, in whatever year
    and on however slow a machine the test runs.
    """

    def __init__(self, release, monkeypatch):
        self.shown, self.handler = release.shown, WSGIHandler()
        self.time = datetime.fromisoformat(self.shown["made_at"]) + timedelta(days=1)

        class Clock(datetime):
            @staticmethod
            def now(tz):
                self.time += timedelta(microseconds=1)
                return self.time

        # Not `timezone.now` itself, which models hold as a default.
        monkeypatch.setattr("django.utils.timezone.datetime", Clock)

    def client(self, **options):
        transport = httpx.WSGITransport(self.handler)
        return httpx.Client(base_url="http://127.0.0.1", transport=transport, **options)

    def start(self):
        """What `serve` does, and then each task of the schedule."""
        prepare_site()
        allow_time_to_return()
        app.loader.import_default_modules()
        for entry in app.conf.beat_schedule.values():
            app.tasks[entry["task"]]()
        self.people = {name: self.browser_of(name) for name in self.shown["cookies"]}
        self.people["Odile"].http.headers["Authorization"] = f"Bearer {self.shown['token']}"

    def browser_of(self, name):
        person = Person(self, name)
        for cookie, value in self.shown["cookies"][name].items():
            person.http.cookies.set(cookie, value, "127.0.0.1")
        return person

    def work(self, table):
        self.time += timedelta(seconds=1)
        table_tasks.advance(table, Table.objects.get(pk=table).version)


def upgrade(release, folder):
    release.unpack_site(folder)
    prepare_site()


def restore(release, folder):
    assert tablee("restore", release.backup)[1] == ""


@pytest.mark.slow
@pytest.mark.postgresql
@pytest.mark.parametrize("release", RELEASES, ids=str)
@pytest.mark.parametrize("bring_in", [restore] if on_postgresql() else [upgrade, restore])
def test_a_site_opens_whole(bring_in, release, move_house, settings, monkeypatch):  # noqa: F811
    settings.PASSWORD_HASHERS = Settings("config.settings").PASSWORD_HASHERS
    # Both tests play at tables of the same ids, and the second must not remember the first's.
    for method in ("get", "take"):
        monkeypatch.setattr(BoundedCache, method, lambda cache, key: None)
    site, folder = OldSite(release, monkeypatch), move_house()
    bring_in(release, folder)
    settings.SECRET_KEY = secret_key(folder)
    tablee("backup", today := folder / "today.zip")
    check_no_row_is_lost(release.backup, today)

    site.start()
    check_everyone_sees_the_same(site)
    check_passwords_and_cards(site)
    check_the_tournament_goes_on(site)
    check_games_go_on(site)
    check_the_shared_device(site)


def check_no_row_is_lost(before, after):
    def rows(backup, table, columns):
        names = manifests[backup][table]["columns"]
        for line in files[backup][f"tables/{table}.jsonl"].splitlines():
            row = dict(zip(names, json.loads(line), strict=True))
            yield json.dumps([cell(row[name]) for name in columns], sort_keys=True)

    def cell(value):
        """PostgreSQL spaces and sorts JSON in its own way."""
        return json.loads(value) if str(value).startswith(("{", "[")) else value

    files = {backup: members(backup) for backup in (before, after)}
    manifests = {backup: manifest_of(backup)["tables"] for backup in files}
    for table, entry in manifests[before].items():
        old = [name for name in entry["columns"] if f"{table}.{name}" not in REWRITTEN]
        new = [RENAMED.get(f"{table}.{name}", name) for name in old]
        assert {*rows(before, table, old)} <= {*rows(after, table, new)}, table
    if "group_id" in manifests[before]["decks_collection"]["columns"]:
        given = rows(before, "decks_collection", ["id", "group_id"])
        links = rows(after, "decks_collection_groups", ["collection_id", "group_id"])
        assert {*links} == {row for row in given if json.loads(row)[1]}
    for name in files[before]:
        if name.startswith("pictures/"):
            assert files[after][name] == files[before][name]


def check_everyone_sees_the_same(site):
    """By the cookies and the token that they had: hands, records, photos, standings and stats."""
    for visit in site.shown["visits"]:
        seen = reading(site.people[visit["by"]].http.get(visit["path"]))
        saw = visit["saw"] | SEEN_ANEW.get((visit["by"], visit["path"]), {})
        assert as_far_as(seen, saw) == saw, (visit["by"], visit["path"])


def name_of(person):
    return reading(person.http.get("/account/data/"))["account"]["name"]


def check_passwords_and_cards(site):
    teacher = Person(site, "")
    teacher.post("/account/login/", username="Hugo", password=site.shown["password"])
    assert cards_in(teacher.http.get(f"{site.shown['class']}cards/").text) == site.shown["cards"]
    for card in site.shown["cards"]:
        typing, scanning = Person(site, ""), Person(site, "")
        typing.post("/account/login/", username=card["username"], password=card["password"])
        scanning.post(card["link"])
        assert name_of(typing) == name_of(scanning) == card["name"]


def check_the_tournament_goes_on(site):
    address, table, names = map(site.shown["tournament"].get, ("address", "table", "people"))
    organiser, people = site.people["Hugo"], [site.people[name] for name in names]

    def play_out(table, players):
        play(players, table, site.work)
        for player in players:
            assert f'href="{address}" data-follow' in player.page()
        tournament_tasks.advance(address.split("/")[2])

    organiser.post(f"{address}pause/")
    assert Table.objects.get(pk=table).paused
    organiser.post(f"{address}resume/")
    play_out(table, [site.people[name] for name in site.shown["tournament"]["playing"]])
    organiser.post(f"{address}start/", round=2)
    tournament_tasks.advance(address.split("/")[2])
    calls = {person: table_calling(person) for person in people}
    for table in sorted({*calls.values()}):
        play_out(table, [person for person in people if calls[person] == table])
    results = reading(organiser.http.get(f"{address}results.xlsx"))
    assert sorted(row["Player"] for row in results["Standings"]) == sorted(names)
    assert sum(row["Points"] for row in results["Standings"]) == 4 * 6  # of four tables
    assert organiser.http.get(f"{address}diplomas/").status_code == 200


def check_games_go_on(site):
    for table, names in site.shown["running"].items():
        people = [site.people[name] for name in names]
        play(people, table, site.work)
        assert people[0].http.get(f"/tables/{table}/record/").status_code == 200


def check_the_shared_device(site):
    tablet, card = site.people["Jade"], site.shown["cards"][0]
    tablet.post("/account/players/", players=card["link"].split("/")[3])
    page = tablet.http.get("/").text
    assert (card["name"] in page, "Jade" in page) == (True, False)
