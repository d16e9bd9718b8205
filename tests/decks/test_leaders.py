"""Leaders of groups make decks for them, and gain nothing else."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts import actions
from accounts.groups.actions import create_group, delete_group, set_leader
from accounts.groups.pupils import create_pupils
from accounts.models import Group, SiteRules, User
from games.decks.actions.card_pictures import give_picture
from games.decks.actions.staging import stage_photo
from games.decks.faces import faces_in
from games.decks.models import Card, Collection, Job
from games.decks.pictures import stored_file
from games.tables.actions.seating import Terms, set_table
from games.tables.game_app import Setup
from games.tables.refusals import Refusal
from games.tournaments.actions.creating import organise
from games.tournaments.models import Tournament
from tests.accounts.groups.people import browser
from tests.decks.helpers import confirm, long_rows, photo, send, text_of, work
from tests.decks.leading import leading, made_by
from tests.decks.test_admin import COLLECTIONS, FAMILIES, act, edit

IMPORT, PHOTOS = f"{COLLECTIONS}import/", f"{COLLECTIONS}photos/"


@pytest.fixture
def pupil(leader):
    return create_pupils(leader.group, leader.person, ["Inès"])[0]


def sees(person, collection):
    return browser(person).get(f"/collections/{collection.pk}/").status_code == 200


def edits(client, collection):
    return client.get(f"{COLLECTIONS}{collection.pk}/change/").status_code == 200


def test_a_lesson_pasted_from_the_groups_page_is_the_groups(leader, pupil):
    club = create_group(leader.person, "Club", closed=False)
    way_in = f"{IMPORT}?group={leader.group.id}"
    assert way_in in leader.get(leader.group.get_absolute_url()).text
    assert IMPORT not in browser(pupil).get(leader.group.get_absolute_url()).text
    assert COLLECTIONS in leader.get("/groups/").text
    assert f'action="{way_in}"' in leader.get(way_in).text
    url = leader.post(way_in, {"cells": text_of(long_rows(), "\t")}).url
    work()
    page = leader.get(url).text
    assert f'value="{leader.group.id}" checked' in page
    assert f'value="{club.id}">' in page
    assert 'name="public"' not in page
    collection = confirm(leader, url, groups=leader.group.id)
    assert (sees(pupil, collection), sees(leading("Victor").person, collection)) == (True, False)
    assert leader.get(f"{COLLECTIONS}{collection.pk}/export.zip").status_code == 200
    assert not User.objects.filter(is_staff=True).exists()


def test_a_collection_is_given_to_several_groups_and_listed_once(leader):
    club, theirs = create_group(leader.person, "Club", closed=False), leading("Victor").group
    answers = {"name": "Verbs", "language": "de", "groups": [leader.group.id, club.id, theirs.id]}
    assert "among the groups that you lead" in leader.post(f"{COLLECTIONS}add/", answers).text
    answers["groups"].pop()
    leader.post(f"{COLLECTIONS}add/", answers)
    [collection] = Collection.objects.visible_to(leader.person)
    assert list(collection.groups.all()) == [leader.group, club]
    assert list(Collection.objects.printable_by(leader.person)) == [collection]
    assert "For Durand’s class, Club" in leader.get(COLLECTIONS).text


def test_no_route_makes_a_leaders_cards_public_or_a_strangers(leader):
    victor, mine = leading("Victor"), made_by(leader)
    published = Collection.objects.create(name="Shown", owner=leader.person, public=True)
    answers = {"name": "Verbs", "language": "en", "public": "on", "owner": victor.person.pk}
    leader.post(f"{COLLECTIONS}add/", answers)
    leader.post(f"{COLLECTIONS}{mine.pk}/change/", answers)
    act(leader, COLLECTIONS, "publish", mine)
    leader.post(f"/collections/{published.pk}/copy/")
    for way in ("move", "copy"):
        act(leader, FAMILIES, "transfer", mine.families.get(), way=way, into=published.pk)
    edit(leader, mine.families.get(), collection=published.pk)
    url = send(leader, text_of(long_rows()))
    leader.post(url, {"confirm": "", "name": "Mine", "language": "fr"})
    forged = {"public": True, "groups": [victor.group.id]}
    Job.objects.update(answers=Job.objects.get().answers | forged)
    work()
    assert leader.person.collections.count() == 5
    assert list(Collection.objects.visible_to(victor.person)) == [published]
    assert not published.families.exists()
    assert "only an administrator can change it" in leader.get(COLLECTIONS).text


def test_their_cards_are_not_dealt_at_a_game_that_anyone_can_watch(leader):
    options = {"families": 4, "jokers": 0, "companions": []}
    setup = Setup(options, {"by_clue": False}, faces_in(made_by(leader, families=4)))
    with pytest.raises(Refusal, match="made for a group"):
        set_table(leader.person, "socartes", Terms(setup, 2, public=True))
    with pytest.raises(Refusal, match="made for a group"):
        organise(leader.person, Tournament(game="socartes", access="anyone"), setup)
    table = set_table(leader.person, "socartes", Terms(setup, 2, public=True, group=leader.group))
    assert table.public


def test_nor_once_their_account_is_deleted(leader):
    victor, options = leading("Victor"), {"families": 4, "jokers": 0, "companions": []}
    setup = Setup(options, {"by_clue": False}, faces_in(made_by(leader, families=4)))
    leader.group.memberships.create(person=victor.person, leads=True)
    actions.erase(leader.person)
    with pytest.raises(Refusal, match="made for a group"):
        set_table(victor.person, "socartes", Terms(setup, 2, public=True))


def test_a_leader_prints_their_collection_and_a_stranger_cannot(leader):
    mine = made_by(leader)
    ask = f"/collections/{mine.pk}/print/"
    assert ask in leader.get(f"{COLLECTIONS}{mine.pk}/change/").text
    choices = {"by_clue": False, "jokers": 0, "companions": False, "backs": False}
    waiting = leader.post(ask, choices | {"families": mine.families.get().pk}).url
    work()
    pdf, victor = f"{waiting.rstrip('/')}.pdf", leading("Victor")
    assert leader.get(pdf).getvalue().startswith(b"%PDF")
    assert [victor.get(address).status_code for address in (ask, waiting, pdf)] == [404] * 3


def with_a_photo(client, colour):
    card = Card.objects.filter(family__collection=made_by(client)).first()
    picture = stage_photo(photo(colour), ".jpg", client.person)
    give_picture(client.person, card.key, picture)
    return picture


@pytest.mark.parametrize("end", ["setting", "no longer leads", "leads another group"])
def test_a_former_leader_withdraws_their_photos_and_nobody_elses(leader, end):
    mine, theirs = with_a_photo(leader, "red"), with_a_photo(leading("Victor"), "blue")
    ENDS.get(end, ENDS["no longer leads"])(leader)
    if end == "leads another group":
        create_group(leader.person, "Next year", closed=True)
    way_in = COLLECTIONS if end == "leads another group" else "/groups/"
    assert PHOTOS in leader.get(way_in).text
    page = leader.get(PHOTOS).text
    assert (mine in page, theirs in page) == (True, False)
    page = leader.post(PHOTOS, {"photo": [mine, theirs], "confirm": ""}, follow=True).text
    assert "1 photo is withdrawn" in page
    assert [card.picture for card in Card.objects.exclude(picture="")] == [theirs]
    assert (stored_file(mine).exists(), stored_file(theirs).exists()) == (False, True)


def test_a_leader_sees_and_copies_no_other_leaders_collection(leader):
    victor = leading("Victor")
    theirs = made_by(victor, name="Secret")
    Group.objects.update(closed=False)
    membership = victor.group.memberships.create(person=leader.person)
    assert "Secret" not in leader.get(COLLECTIONS).text + leader.get(FAMILIES).text
    assert (sees(leader.person, theirs), edits(leader, theirs)) == (True, False)
    assert leader.post(f"{COLLECTIONS}{theirs.pk}/take-back/").status_code == 404
    assert leader.post(f"/collections/{theirs.pk}/copy/").status_code == 404
    set_leader(victor.group, victor.person, membership.person, leads=True)
    leader.post(f"/collections/{theirs.pk}/copy/")
    assert leader.person.collections.get().families.count() == 1


def test_a_former_leader_changes_nothing_that_the_class_sees(leader, pupil):
    victor = leading("Victor")
    leader.group.memberships.create(person=victor.person, leads=True)
    theirs = made_by(victor)
    theirs.groups.add(leader.group)
    assert edits(victor, theirs)
    leader.group.memberships.filter(person=victor.person).delete()
    assert (sees(pupil, theirs), edits(victor, theirs)) == (True, False)
    take_back = f"{COLLECTIONS}{theirs.pk}/take-back/"
    assert take_back in victor.get(COLLECTIONS).text
    victor.post(take_back)
    assert (sees(pupil, theirs), edits(victor, theirs)) == (False, True)
    assert list(theirs.groups.all()) == [victor.group]


ENDS = {
    "setting": lambda leader: SiteRules(pk=1, decks_allowed=False).save(),
    "no longer leads": lambda leader: leader.person.memberships.all().delete(),
    "banned": lambda leader: actions.ban(leader.person),
}


@pytest.mark.parametrize("end", ENDS)
def test_when_they_may_no_longer_their_decks_stay_and_their_jobs_stop(leader, pupil, end):
    mine = made_by(leader)
    leader.post(send(leader, text_of(long_rows())), {"confirm": "", "name": "B", "language": "fr"})
    leader.post(IMPORT, {"cells": text_of(long_rows(), "\t")})
    ENDS[end](leader)
    work()
    assert [job.message for job in Job.objects.all()] == [
        "You can no longer make decks on this site."
    ] * 2
    assert list(Collection.objects.all()) == [mine]
    assert (sees(pupil, mine), edits(leader, mine)) == (True, False)
    assert "/admin/" not in leader.get(leader.group.get_absolute_url()).text


def test_a_collection_outlives_its_group_or_its_maker(leader, pupil):
    victor = leading("Victor")
    mine, theirs = made_by(leader), made_by(victor)
    actions.erase(leader.person)
    assert (sees(pupil, mine), Collection.objects.get(pk=mine.pk).owner) == (True, None)
    delete_group(victor.group, victor.person)
    assert (sees(victor.person, theirs), edits(victor, theirs)) == (True, False)
    create_group(victor.person, "Next year", closed=True)
    assert edits(victor, theirs)


def test_no_pupil_guest_or_closed_groups_child_makes_decks_even_if_named_a_leader(leader, pupil):
    child, club = User.objects.create_user("child"), Group.objects.create(name="Club")
    leader.group.memberships.create(person=child)
    for person in (pupil, actions.admit_guest("Zoé"), child):
        club.memberships.create(person=person, leads=True)
        assert browser(person).get(IMPORT).url.startswith("/admin/login/")


@pytest.mark.slow
def test_the_upgrade_keeps_each_collections_group(transactional_db):
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    group = Group.objects.create(name="CM1")
    try:
        old = MigrationExecutor(connection).migrate([("decks", "0006_any_language")]).apps
        for name, given in (("Given", group.pk), ("Kept", None)):
            old.get_model("decks", "Collection").objects.create(name=name, group_id=given)
    finally:
        MigrationExecutor(connection).migrate(latest)
    links = Collection.objects.values_list("name", "groups")
    assert list(links) == [("Given", group.pk), ("Kept", None)]


def test_a_page_opened_earlier_keeps_a_group_given_since(leader):
    mine, club = made_by(leader), create_group(leader.person, "Club", closed=False)
    page = f"{COLLECTIONS}{mine.pk}/change/"
    opened = leader.get(page).context
    answers = {"name": "Renamed", "language": "en", "shown": opened["shown"]}
    mine.groups.add(club)
    leader.post(page, answers | {"groups": leader.group.id})
    assert list(Collection.objects.get(name="Renamed").groups.all()) == [leader.group, club]
    assert "changed in the meantime to « Durand’s class, Club »" in leader.post(page, answers).text
