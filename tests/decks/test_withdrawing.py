"""Withdrawing photos, and deleting those that nothing uses."""

import os
import time
from dataclasses import replace

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.models import User
from games.decks.actions.copies import copy_deck
from games.decks.actions.jobs import PDF, start_print
from games.decks.actions.photo_files import sweep_photos
from games.decks.actions.withdrawing import withdraw_photos
from games.decks.difficulty import dressed
from games.decks.faces import copied_families, faces_of
from games.decks.files import previews
from games.decks.models import Card, Collection, CopiedPhoto, DeckCopy, Family, Job
from games.decks.pictures import drawing, is_photo, stored_file
from games.decks.signals import copy_replaced
from games.site.backup import saving
from games.site.tasks import sweep
from games.stats.actions.upkeep import count_game
from games.stats.models import Credit
from games.tables.actions import seating
from games.tables.game_app import Setup
from games.tables.models import Table
from games.tournaments.models import Tournament
from tests.decks.helpers import confirm, imported, long_rows, photo, send, text_of, work, zip_of
from tests.decks.test_admin import COLLECTIONS, FAMILIES, act, edit, upload
from tests.site.backup.files import members, tablee
from tests.stats.results import finished
from tests.tables.helpers import ask, dealing, finish, now, pack_with
from tests.tournaments import running

PHOTOS = f"{COLLECTIONS}photos/"
CLASS = {f"Rang {row}": [f"Qz{row}{seat}" for seat in "abcdef"] for row in "ABCD"}
ZIP = zip_of(
    {"deck.csv": text_of(long_rows(CLASS)), "QzAa.jpg": photo(), "QzAb.jpg": photo("blue")}
)


@pytest.fixture
def mine(editor):
    return imported(editor, ZIP)


@pytest.fixture
def face(mine):
    return Card.objects.get(family__collection=mine, name="QzAa").picture


def setup_of(collection):
    options = {"families": 4, "jokers": 0, "companions": []}
    return Setup(options, {"by_clue": False}, faces_of(collection.families.all()))


def past_game(collection, person):
    return finished(person, "bot", deck=copy_deck(setup_of(collection).families))


def photos_at(table):
    return {photo for family in Setup.of(now(table)).families for photo in family.photos}


def withdraw(client, *photos):
    return client.post(PHOTOS, {"photo": photos, "confirm": ""}, follow=True).text


def names_of(files):
    return [file.name for file in files if is_photo(file.name)]


def served(client, picture):
    return client.get(f"/pictures/{picture}").status_code == 200


def age(files, days):
    for file in files:
        os.utime(file, (then := time.time() - days * 24 * 3600, then))


def test_a_game_goes_on_without_it_and_its_replay_too(editor, mine, face, sam, folders):
    with dealing(pack_with(["A1 A2 B1 B2 C1 C2", "A3 B3 B4 C3 D1 D2"], "D3")):
        table = seating.set_table(editor.person, "socartes", seating.Terms(setup_of(mine), 2))
        seating.join(table.id, sam)
        for person in (editor.person, sam):
            seating.say_ready(table.id, person, terms=0)
    before, url = now(table), f"/tables/{table.id}/"
    [other] = photos_at(table) - {face}
    assert face in editor.get(url).text
    asked = editor.post(PHOTOS, {"photo": face}).text
    assert ("cannot be undone" in asked, served(editor, face)) == (True, True)

    assert "1 photo is withdrawn." in withdraw(editor, face)
    page = editor.get(url).text
    assert (face in page, other in page, "QzAa" in page) == (False, True, True)
    assert (now(table).revision, now(table).version) == (before.revision + 1, before.version)
    assert (served(editor, face), names_of(folders())) == (False, [other])
    assert "Photo withdrawn." in editor.get(f"{FAMILIES}{mine.families.first().pk}/history/").text

    finish(ask(table, editor.person, "A3", 1))
    assert other in editor.get(f"{url}replay/").text + editor.get(url).text
    withdraw(editor, other)
    assert other not in editor.get(f"{url}replay/").text + editor.get(url).text
    assert names_of(folders()) == []


def test_the_newest_games_lose_it_first_and_no_move_waits_for_all_the_others(
    transactional_db, editor, mine, face
):
    families, heard = setup_of(mine).families, []
    tables = [finished(editor.person, deck=copy_deck(families[:size])) for size in (2, 4, 3)]

    def hear(old, **kwargs):
        heard.append((old, connection.in_atomic_block))

    copy_replaced.connect(hear)
    try:
        withdraw(editor, face)
    finally:
        copy_replaced.disconnect(hear)
    assert heard == [(table.deck_id, False) for table in reversed(tables)]


def test_a_tournament_and_its_next_round_go_on_without_it(editor, mine, face, decks):
    tournament = running.set_up(editor.person, running.guests(4))
    Tournament.objects.update(deck=copy_deck(setup_of(mine).families))
    over = running.set_up(editor.person)
    Tournament.objects.filter(pk=over.pk).update(
        phase="finished", deck=running.now(tournament).deck
    )
    running.organising.start_round(tournament.id, editor.person, 1)
    running.work(tournament)
    assert all(face in photos_at(table) for table in running.tables(tournament))
    withdraw(editor, face)
    [digest] = {each.deck_id for each in (*Tournament.objects.all(), *Table.objects.all())}
    assert copied_families(digest)[0].cards[0].picture == ""


def test_no_later_round_draws_it_from_a_larger_family(editor, mine, decks):
    photos = set(Card.objects.filter(name__in=["QzAa", "QzAb"]).values_list("picture", flat=True))
    tournament, setup = running.set_up(editor.person, running.guests(2)), setup_of(mine)
    options = setup.options | {"family_size": 3}
    Tournament.objects.update(deck=copy_deck(setup.families), options=options)
    running.organising.start_round(tournament.id, editor.person, 1)
    running.work(tournament)
    withdraw(editor, *photos)
    running.time_up(running.play_round(tournament))
    dealt = [card for table in Table.objects.all() for card in Setup.of(table).families[0].cards]
    assert sorted((card.name, card.picture) for card in dealt) == [(n, "") for n in CLASS["Rang A"]]


def test_other_peoples_copies_stay_unless_an_administrator_withdraws_it(
    editor, rival, admin_client, mine, face
):
    theirs = imported(rival, ZIP)
    families = [*setup_of(mine).families[:2], *setup_of(theirs).families[:2]]
    mixed, own = finished(rival.person, deck=copy_deck(families)), past_game(theirs, rival.person)
    assert "Someone else has their own copy of 1 photo" in withdraw(editor, face)
    assert [f.cards[0].picture for f in Setup.of(now(mixed)).families[::2]] == ["", face]
    assert (now(own).deck_id, Card.objects.get(picture=face).family.collection) == (
        own.deck_id,
        theirs,
    )
    assert (served(rival, face), face in editor.get(PHOTOS).text) == (True, False)

    assert "Someone else" not in withdraw(admin_client, face)
    assert face not in photos_at(mixed) | photos_at(own)
    assert (served(rival, face), Card.objects.filter(picture=face).exists()) == (False, False)


def test_nobody_sees_or_withdraws_another_editors_photo(editor, rival, mine, face):
    table = past_game(mine, rival.person)
    assert face not in rival.get(PHOTOS).text
    for asked in (mine.pk, "x", 10**30):
        assert rival.get(PHOTOS, {"collection": asked}).status_code == 404
    assert "withdrawn" not in withdraw(rival, face, "../secret-key", "\0", drawing("sheep.svg"))
    assert (face in photos_at(table), served(rival, face)) == (True, True)


@pytest.mark.parametrize("since", ["edited", "family deleted", "collection deleted", "moved"])
def test_it_is_withdrawn_from_past_games_whatever_became_of_its_card(
    editor, rival, admin_client, mine, face, since
):
    table, family = past_game(mine, editor.person), mine.families.first()
    if since == "edited":
        edit(editor, family, cards_0_picture="🦒")
    elif since == "moved":
        theirs = Collection.objects.create(name="Theirs", language="fr", owner=rival.person)
        act(admin_client, FAMILIES, "transfer", *mine.families.all(), way="move", into=theirs.pk)
        later = past_game(theirs, rival.person)
    else:
        (family if since == "family deleted" else mine).delete()
    sweep_photos()
    assert (face in editor.get(PHOTOS).text, served(editor, face)) == (True, True)
    withdraw(editor, face)
    assert (face in photos_at(table), served(editor, face)) == (False, since == "moved")
    if since == "moved":
        [other] = photos_at(table)
        assert face in photos_at(later)
        withdraw(rival, face, other)
        assert photos_at(later) | photos_at(table) == set()


def test_a_copy_of_a_copy_is_still_its_editors(editor, mine, face):
    families = Setup.of(past_game(mine, editor.person)).families
    mine.delete()
    again = finished(editor.person, deck=copy_deck(families[:1]))
    withdraw(editor, face)
    assert face not in photos_at(again)


def test_an_albums_keepsake_loses_it(editor, mine, face):
    key, table = mine.families.first().key, past_game(mine, editor.person)
    Table.objects.update(options=setup_of(mine).options, choices={"by_clue": False})
    count_game(table.id)
    Credit.objects.update(families=[key])
    mine.delete()
    album = f"/players/{editor.person.handle}/album/?collection=keepsakes"
    assert face in editor.get(album).text
    withdraw(editor, face)
    assert (face in (page := editor.get(album).text), "QzAa" in page) == (False, True)


def test_a_photo_sent_again_reaches_new_games_only(editor, mine, face):
    old = past_game(mine, editor.person)
    withdraw(editor, face)
    edit(editor, mine.families.first(), cards_0_picture=upload(editor, photo())["picture"])
    assert face in photos_at(past_game(mine, editor.person)) - photos_at(old)


def test_the_copy_that_held_it_is_cleared_away_and_no_other(editor, mine, face):
    table = past_game(mine, editor.person)
    withdraw(editor, face)
    undealt = copy_deck(setup_of(mine).families[:1])
    sweep()
    assert set(DeckCopy.objects.all()) == {now(table).deck, undealt}
    mine.delete()
    sweep()
    assert list(DeckCopy.objects.all()) == [now(table).deck]


def test_an_import_that_waits_does_not_bring_it_back(editor, rival, mine, face, folders):
    imported(rival, ZIP)  # so that the file is still there
    waiting = send(editor, ZIP)
    withdraw(editor, face)
    assert [file.parent.name for file in folders() if file.name in (face, "upload")] == ["pictures"]
    assert face not in editor.get(waiting).text
    first, second, *_ = confirm(editor, waiting).families.first().cards.all()
    assert (first.picture, is_photo(second.picture)) == ("", True)


def test_nor_does_one_that_is_being_saved(editor, face, monkeypatch):
    waiting, preview = send(editor, ZIP), previews.preview
    editor.post(waiting, {"confirm": "", "name": "Again", "language": "fr"})

    def overtaken(*arguments):
        monkeypatch.setattr(previews, "preview", preview)
        seen = preview(*arguments)
        withdraw_photos(editor.person, {face})
        return seen

    monkeypatch.setattr(previews, "preview", overtaken)
    work()
    work()
    pictures = Card.objects.filter(name="QzAa").values_list("picture", flat=True)
    assert list(pictures) == ["", ""]


def test_printouts_go_with_it(editor, rival, mine, face):
    jobs = [start_print(each, {}) for each in (mine, imported(rival, ZIP))]
    for job in jobs:
        job.folder.mkdir()
        (job.folder / PDF).write_bytes(b"%PDF")
    Job.objects.update(state="done")
    withdraw(editor, face)
    assert [job.folder.exists() for job in jobs] == [False, True]
    assert list(Job.objects.filter(step="print")) == jobs[1:]


def test_someone_elses_unsaved_work_keeps_it(editor, rival, mine, face):
    waiting = send(rival, ZIP)
    withdraw(editor, face)
    sweep_photos()
    assert confirm(rival, waiting).families.first().cards.first().picture == face
    assert upload(editor, photo())["picture"] == face
    withdraw(rival, face)
    edit(editor, mine.families.first(), cards_0_picture=face)
    assert stored_file(face).exists()


def test_a_photo_becomes_an_emblem_only_by_choice_and_leaves_it_too(editor, mine, face):
    edit(editor, name="Qzz", collection=mine.pk, cards_0_name="Qz", cards_0_picture=face)
    alike = [replace(family, emblem="⭐") for family in setup_of(mine).families[::-1]]
    assert not any(is_photo(f.emblem) for f in [*Family.objects.all(), *dressed(alike, False)])

    edit(editor, family := mine.families.first(), emblem=face)
    table = past_game(mine, editor.person)
    assert Setup.of(table).families[0].emblem == face
    withdraw(editor, face)
    for families in (mine.families.all(), Setup.of(now(table)).families):
        assert len({each.emblem for each in families} - {face, ""}) == 5
    assert edit(editor, family).redirect_chain


def test_an_unused_photo_is_set_aside_then_deleted(editor, mine, face, folders):
    copy_deck(setup_of(mine).families)  # of a table that changed its cards before the deal
    edit(editor, mine.families.first(), cards_0_picture="")
    age(folders(), days=30)
    sweep()
    assert (served(editor, face), len(folders())) == (False, 2)
    age(folders(), days=8)
    sweep()
    assert [file.name for file in folders()] == [Card.objects.get(name="QzAb").picture]


def test_a_site_started_on_the_wrong_database_loses_no_photo(editor, mine, face):
    Card.objects.update(picture="")
    sweep_photos()
    Card.objects.filter(name="QzAa").update(picture=face)
    sweep_photos()
    assert served(editor, face)


def test_a_photo_waits_a_week_for_its_card(editor, folders):
    picture = upload(editor, photo())["picture"]
    assert "Not saved yet" in editor.get(PHOTOS).text
    for days in (6, 8):
        age(folders(), days)
        sweep_photos()
        assert served(editor, picture) == (days == 6)


def test_saving_a_card_leaves_no_second_file(
    editor, mine, folders, django_capture_on_commit_callbacks
):
    picture = upload(editor, photo("green"))["picture"]
    with django_capture_on_commit_callbacks(execute=True):
        edit(editor, mine.families.first(), cards_2_picture=picture)
    assert [file for file in folders() if file.name == picture] == [stored_file(picture)]


def test_only_a_browser_keeps_a_photo_and_not_for_long(client, face):
    assert client.get(f"/pictures/{face}")["Cache-Control"] == "private, max-age=3600"
    assert "public" in client.get(f"/pictures/{drawing('sheep.svg')}")["Cache-Control"]


def test_a_backup_that_a_withdrawal_overtakes_starts_again(
    transactional_db, editor, face, tmp_path, monkeypatch
):
    pictures, listings = saving._pictures, []

    def withdraw_once_rows_are_read():
        if len(listings) == 1:
            withdraw_photos(editor.person, {face})
        listings.append(pictures())
        return listings[-1]

    monkeypatch.setattr(saving, "_pictures", withdraw_once_rows_are_read)
    tablee("backup", file := tmp_path / "site.zip")
    saved = members(file)
    assert face.encode() not in saved["tables/decks_card.jsonl"]
    assert [name for name in saved if name.startswith("pictures/")] == [
        f"pictures/{Card.objects.get(name='QzAb').picture}"
    ]


def test_photos_of_games_from_before_can_be_withdrawn(transactional_db, editor, mine, face):
    families = setup_of(mine).families
    kept = past_game(mine, editor.person)
    deleted = finished(editor.person, deck=copy_deck([replace(families[0], key="deleted")]))
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    try:
        MigrationExecutor(connection).migrate([("decks", "0004_card_keys")])
    finally:
        MigrationExecutor(connection).migrate(latest)
    assert (DeckCopy.objects.count(), CopiedPhoto.objects.count()) == (2, 4)
    mine.delete()
    withdraw_photos(editor.person, {face})
    assert (face in photos_at(kept), face in photos_at(deleted)) == (False, True)
    assert withdraw_photos(User.objects.create_superuser("head"), {face}) == set()
    assert face not in photos_at(deleted)
