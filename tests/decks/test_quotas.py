"""What leaders of groups may store."""

import io
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

import pytest
from django.db import connection
from PIL import Image

from accounts import actions
from accounts.limits import Storage
from games.decks.actions.staging import stage_photo
from games.decks.actions.withdrawing import withdraw_photos
from games.decks.faces import faces_in
from games.decks.limits import MB
from games.decks.models import Card, Collection, Job
from games.decks.quotas import QuotaError, usage_of
from games.tables.actions.seating import Terms, set_table
from games.tables.game_app import Setup
from tests.accounts.groups.people import browser
from tests.decks.helpers import confirm, imported, long_rows, photo, send, text_of, work, zip_of
from tests.decks.leading import leading, made_by
from tests.decks.test_admin import COLLECTIONS, FAMILIES, act, edit, upload

IMPORT = f"{COLLECTIONS}import/"
TOO_MANY = "a group’s leader may keep 18."


@pytest.fixture(autouse=True)
def small_quotas(monkeypatch, settings):
    settings.LIMIT_FACTOR = 1
    monkeypatch.setattr("games.decks.quotas.LEADERS_CARDS", Storage(18, 30))
    monkeypatch.setattr("games.decks.quotas.LEADERS_PHOTO_MB", Storage(2500 / MB, 3500 / MB))


def staged(client, letter):
    return stage_photo(letter.encode() * 1000, ".jpg", client.person)


def test_every_way_of_adding_cards_stops_at_the_quota(leader):
    mine = made_by(leader, families=3)
    family = mine.families.first()
    pages = [
        act(leader, COLLECTIONS, "duplicate", mine),
        act(leader, FAMILIES, "duplicate", family),
        act(leader, FAMILIES, "transfer", family, way="copy", into=mine.pk),
        leader.post(f"/collections/{mine.pk}/copy/", follow=True),
        leader.post(f"{COLLECTIONS}add/", {"name": "Empty", "language": "en"}),
        edit(leader, name="More", collection=mine.pk, colour="slate", cards_0_name="Typed"),
    ]
    for page in pages:
        assert TOO_MANY in page.text
        assert not any(done in page.text for done in ("Saved:", "Copy made", "copy is yours"))
    assert 'value="Typed"' in pages[-1].text
    assert not pages[-1].context["draft"]["saved"]
    assert (Collection.objects.count(), mine.families.count(), Card.objects.count()) == (1, 3, 18)
    assert "Your cards: 18 of 18." in leader.get(COLLECTIONS).text


def test_an_import_past_the_quota_waits_at_its_preview_until_there_is_room(leader):
    old, url = made_by(leader), send(leader, text_of(long_rows()))
    leader.post(url, {"confirm": "", "name": "Mine", "language": "fr"})
    work()
    assert f"you would have 24 cards, and {TOO_MANY}" in leader.get(url).text
    leader.post(f"{COLLECTIONS}{old.pk}/delete/", {"post": "yes"})
    assert confirm(leader, url).families.count() == 3


def test_someone_past_the_quota_still_corrects_and_an_editor_has_none(leader, editor):
    family = made_by(leader, families=6).families.first()
    edit(leader, family, cards_0_name="Corrected")
    assert family.cards.first().name == "Corrected"
    act(editor, COLLECTIONS, "duplicate", imported(editor))
    assert editor.person.collections.count() == 2


def test_the_ceiling_counts_all_leaders_even_deleted_ones_and_can_be_raised(
    leader, editor, settings
):
    imported(editor)
    victor, mine = leading("Victor"), made_by(leader)
    made_by(victor, families=3)
    actions.erase(victor.person)
    assert "Copy made" in act(leader, COLLECTIONS, "duplicate", mine).text
    assert "at most 30 cards for all" in act(leader, COLLECTIONS, "duplicate", mine).text
    settings.LIMIT_FACTOR = 2
    assert "Copy made" in act(leader, COLLECTIONS, "duplicate", mine).text


def test_a_photo_counts_once_from_when_it_is_sent_until_it_is_withdrawn(leader, folders):
    mine = made_by(leader, families=4)
    first, _second = staged(leader, "a"), staged(leader, "b")
    with pytest.raises(QuotaError, match="Withdraw some"):
        staged(leader, "c")
    assert "Withdraw some" in upload(leader, photo(size=(600, 600)))["error"]
    assert len(folders()) == 2
    edit(leader, mine.families.first(), cards_0_picture=first, cards_1_picture=first)
    assert (Card.objects.filter(picture=first).count(), usage_of(leader.person)) == (2, (24, 2000))
    setup = Setup({"families": 4, "jokers": 0, "companions": []}, {}, faces_in(mine))
    set_table(leader.person, "socartes", Terms(setup, 2))
    mine.delete()
    assert usage_of(leader.person) == (0, 2000)
    withdraw_photos(leader.person, {first})
    assert usage_of(leader.person) == (0, 1000)


def test_the_ceiling_counts_photos_that_are_still_on_the_disk(leader, editor):
    family, victor = made_by(leader).families.get(), leading("Victor")
    for letter in "wxyz":
        staged(editor, letter)
    edit(leader, family, cards_0_picture=staged(leader, "a"), cards_1_picture=staged(leader, "b"))
    family.delete()
    staged(victor, "c")
    with pytest.raises(QuotaError, match="for all the leaders"):
        staged(victor, "d")


def test_a_file_of_too_many_photos_is_refused_and_leaves_nothing(leader, folders):
    noise = io.BytesIO()
    Image.frombytes("L", (200, 200), Random(0).randbytes(40_000)).save(noise, "JPEG")
    files = {"deck.csv": text_of(long_rows()), "Fève.jpg": noise.getvalue()}
    assert "Withdraw some" in leader.get(send(leader, zip_of(files), "deck.zip")).text
    heavy = io.BytesIO(Random(0).randbytes(300_000))
    assert "Withdraw some" in leader.post(IMPORT, {"file": heavy}).text
    assert folders() == []


def test_too_many_waiting_imports_are_refused_with_what_was_pasted(leader, monkeypatch):
    monkeypatch.setattr("games.decks.actions.jobs.MAX_LEADERS_IMPORTS", 1)
    send(leader, text_of(long_rows()))
    page = leader.post(IMPORT, {"cells": "Pasted\tlesson"}).text
    assert ("Save or cancel one" in page, "Pasted\tlesson" in page) == (True, True)
    assert Job.objects.count() == 1


@pytest.mark.parametrize(("people", "cards"), [(1, 18), (3, 30)])
def test_saves_in_the_same_second_pass_no_limit(transactional_db, folders, people, cards):
    collections = [made_by(leading(f"leader{number}")) for number in range(people)]
    tabs = [(browser(each.owner), each) for each in collections * (6 // people)]
    together = Barrier(len(tabs))

    def duplicate(tab):
        together.wait()
        try:
            return act(tab[0], COLLECTIONS, "duplicate", tab[1]).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(tabs)) as threads:
        assert set(threads.map(duplicate, tabs)) == {200}
    assert Card.objects.count() == cards
