"""Whose answers a leader sees, and to which cards: on the page and in the workbook alike."""

import pytest

from accounts.groups.actions import create_group, remove_member
from accounts.groups.pupils import erase_pupils
from accounts.models import Membership, User
from games.decks.models import Collection, Family
from games.learning.models import DeckOfTheWeek, SetRevision, StudiedCollection
from games.learning.upkeep import sweep
from games.tables.actions.managing import stop
from games.tables.game_app import Setup
from tests.accounts.groups.people import browser, registered
from tests.learning.grid.classroom import card, page, say, times_tables, words, workbook
from tests.learning.table.helpers import locks, miss
from tests.tables.helpers import playing


def shown(group, leader, query=""):
    cells = (
        cell for sheet in workbook(group, leader, query) for row in sheet.values for cell in row
    )
    return words(page(group, leader, query)), " ".join(map(str, cells))


def statuses(group, leader, collection):
    return {
        browser(leader).get(f"/groups/{group.id}/{address}?collection={collection}").status_code
        for address in ("learning/", "learning.xlsx")
    }


@pytest.mark.parametrize("link", [Collection.groups.through, DeckOfTheWeek, StudiedCollection])
def test_a_collection_is_shown_once_it_is_the_groups(cm1, teacher, pupils, link):
    deck = times_tables(public=True)
    say(pupils[0], deck, {"7 × 8": "quarante"})
    link.objects.create(group=create_group(teacher, "CM2", closed=True), collection=deck)
    assert statuses(cm1, teacher, deck.pk) == {404}
    link.objects.create(group=cm1, collection=deck)
    assert all("quarante" in text for text in shown(cm1, teacher))
    Collection.objects.update(archived=True)
    assert statuses(cm1, teacher, deck.pk) == {404}
    assert "Tables" not in page(cm1, teacher)


@pytest.mark.parametrize("collection", ["x", "-1", "9" * 40, "%00"])
def test_a_collection_that_is_none_is_missing(cm1, teacher, tables, collection):
    assert statuses(cm1, teacher, collection) == {404}


def test_answers_to_another_collection_change_nothing(cm1, teacher, pupils, tables):
    say(pupils[0], tables, {"7 × 8": "54"})
    before = shown(cm1, teacher)
    other = times_tables(name="À la maison", public=True)
    for pupil in pupils:
        say(pupil, other, {"7 × 8": "54", "7 × 9": "1"})
    assert shown(cm1, teacher) == before


def test_a_family_takes_its_answers_to_its_new_collection(cm1, teacher, pupils, tables):
    say(pupils[0], tables, {"7 × 8": None})
    before = shown(cm1, teacher)[0]
    say(pupils[1], tables, {"8 × 8": "soixante"})
    tables.families.filter(name="Table de 8").update(collection=(other := times_tables([], "B")))
    assert not any("soixante" in text for text in shown(cm1, teacher))
    assert "Who has revised this week 1/4" in before
    assert "Who has revised this week 1/4" in shown(cm1, teacher)[0]
    cm1.collections.add(other)
    assert all("soixante" in text for text in shown(cm1, teacher, f"?collection={other.pk}"))


def test_a_members_private_collection_stays_so_once_played_in_a_club(teacher):
    club, member = create_group(teacher, "Club", closed=False), registered("Victor")
    Membership.objects.create(group=club, person=member)
    secret = times_tables(name="Mon secret", owner=member)
    StudiedCollection.objects.create(group=club, collection=secret)
    SetRevision.objects.create(group=club, collection=secret, card_keys=[card(secret, "7 × 8").key])
    say(member, secret, {"7 × 8": "54"})
    assert "Mon secret" not in page(club, teacher)
    assert "7 × 8" not in page(club, teacher)
    assert statuses(club, teacher, secret.pk) == {404}


def test_a_closed_classs_child_is_hidden_from_a_clubs_leader(pupils, tables):
    club = create_group(organiser := registered("Victor"), "Club", closed=False)
    club.collections.add(tables)
    for person in (pupils[0], member := registered("Wanda")):
        Membership.objects.create(group=club, person=person)
    say(pupils[0], tables, {"7 × 8": "quarante"})
    say(member, tables, {"7 × 8": None})
    for text in shown(club, organiser):
        assert "Wanda" in text
        assert "Inès" not in text
        assert "quarante" not in text


LEAVING = {
    "removed": lambda group, leader, child: remove_member(group, leader, child),
    "erased": lambda group, leader, child: erase_pupils(leader, [child]),
    "banned": lambda group, leader, child: User.objects.filter(pk=child.pk).update(is_active=False),
    "now a leader": lambda group, leader, child: child.memberships.update(leads=True),
    "handed over": lambda group, leader, child: child.memberships.update(
        group=create_group(registered("Martin"), "CM2", closed=True)
    ),
}


@pytest.mark.parametrize("leave", LEAVING.values(), ids=LEAVING)
def test_only_todays_children_count(cm1, teacher, pupils, tables, leave):
    say(pupils[0], tables, {"7 × 8": "quarante"})
    say(teacher, tables, {"7 × 8": "quarante"})
    say(pupils[1], tables, {"7 × 8": None})
    assert "quarante for 7 × 8, 1 child" in shown(cm1, teacher)[0]
    leave(cm1, teacher, pupils[0])
    for text in shown(cm1, teacher):
        assert "Jade" in text
        assert "Inès" not in text
        assert "quarante" not in text


def test_a_games_answers_are_shown_only_once_it_is_over(decks, cm1, teacher, pupils):
    table = playing(*pupils[:2], quiz="type", group=cm1)
    cm1.collections.add(Family.objects.get(key=Setup.of(table).families[0].key).collection)
    miss(table, pupils[0], next(iter(locks(table))))
    sweep()
    assert not any("Pluto" in text for text in shown(cm1, teacher))
    stop(table.id)
    sweep()
    assert all("Pluto" in text for text in shown(cm1, teacher))
