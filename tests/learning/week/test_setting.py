from datetime import date, timedelta

import pytest
from django.utils import timezone, translation

from accounts.groups.actions import create_group, set_leader
from accounts.models import Membership, SiteRules, User
from games.decks.models import Collection
from games.learning.models import DeckOfTheWeek, StudiedCollection
from games.learning.week.dates import for_day
from tests.accounts.groups.people import browser
from tests.decks.leading import leading
from tests.learning.week.lessons import address, choose, keys, lesson, version_shown


def colleague_of(teacher):
    person = User.objects.create_user("Martin")
    Membership.objects.create(group=teacher.group, person=person)
    set_leader(teacher.group, teacher.person, person, True)
    client = browser(person)
    client.person, client.group = person, teacher.group
    return client


def test_a_private_lesson_is_given_to_the_group_and_the_leader_is_told_so(teacher, pupil):
    tables = lesson(teacher.person)
    link, page = f"{address(teacher.group)}?collection={tables.pk}", f"/collections/{tables.pk}/"
    assert link in teacher.get(page).text
    assert link in teacher.get(f"/admin/decks/collection/{tables.pk}/change/").text
    assert "Setting it lets this group see" in teacher.get(link).text
    assert pupil.get(page).status_code == 404
    day = timezone.localdate() + timedelta(days=4)
    answer = choose(teacher, tables, families=keys(tables, 1), asking="type", date=day)
    assert "can now see and print the whole collection" in answer.text
    deck = DeckOfTheWeek.objects.get()
    assert (deck.family_keys, deck.asking, deck.date) == (keys(tables, 1), "type", day)
    assert "/week/" not in pupil.get(page).text
    assert "can now see" not in choose(teacher, tables).text


def test_clearing_leaves_the_group_its_collection_and_the_leader_its_answers(teacher, decks):
    tables, nature = lesson(teacher.person), Collection.objects.get(key="nature-en")
    for collection in (tables, nature):
        choose(teacher, collection)
    clear = {"clear": "", "replacing": version_shown(teacher, teacher.group)}
    assert [teacher.post(address(teacher.group), clear).status_code for _ in "12"] == [302, 302]
    assert not DeckOfTheWeek.objects.exists()
    assert list(teacher.group.collections.all()) == [tables]
    assert {each.collection for each in StudiedCollection.objects.all()} == {tables, nature}


@pytest.mark.parametrize("case", ["another group's", "a stranger's", "archived", "no decks"])
def test_a_collection_that_is_not_theirs_to_give_is_neither_listed_nor_set(teacher, case):
    other = leading("Victor")
    secret = lesson(teacher.person if case in ("archived", "no decks") else other.person, 4, "Hush")
    if case == "another group's":
        Membership.objects.create(group=other.group, person=teacher.person, leads=True)
        secret.groups.add(other.group)
    Collection.objects.update(archived=case == "archived")
    SiteRules.objects.create(decks_allowed=case != "no decks")
    assert address(teacher.group) not in teacher.get(f"/collections/{secret.pk}/").text
    page = choose(teacher, secret).text
    assert 'role="alert"' in page
    assert "Hush" not in page
    assert not DeckOfTheWeek.objects.exists()
    assert not teacher.group.collections.exists()


def test_the_latest_lesson_is_listed_first(teacher, decks):
    for name in ("Ants", "Zebras"):
        lesson(teacher.person, name=name)
    page = teacher.get(address(teacher.group)).text
    nature = Collection.objects.get(key="nature-en").name
    assert page.index("Zebras") < page.index("Ants") < page.index(nature)


@pytest.mark.parametrize(
    ("families", "clues", "answers", "said", "saved"),
    [
        (3, True, {}, "cannot be played yet", True),
        (4, False, {"asking": "name"}, "nothing to ask or to revise", True),
        (4, False, {}, "no question to answer", False),
        (4, False, {"asking": "clue"}, "These cards have no clue. Choose", False),
        (3, False, {"asking": "name"}, "There would be nothing to do", False),
        (0, True, {}, "No family has 3 to 12 cards yet", False),
        (4, True, {"families": ["deleted"]}, "A family has just been changed", False),
        (4, True, {"date": "2020-01-03"}, "between today and a year from now", False),
        (4, True, {"date": "9999-12-31"}, "between today and a year from now", False),
    ],
)
def test_what_a_choice_cannot_do_is_said(teacher, families, clues, answers, said, saved):
    tables = lesson(teacher.person, families, clues=clues)
    answer = choose(teacher, tables, **answers)
    assert DeckOfTheWeek.objects.exists() == tables.groups.exists() == saved
    assert said in (teacher.get(address(teacher.group)) if saved else answer).text


def test_a_leader_is_asked_before_undoing_what_another_has_just_set(teacher):
    martin = colleague_of(teacher)
    tables, verbs = lesson(teacher.person), lesson(martin.person, name="Verbs")
    choose(martin, verbs)
    assert "has changed since" not in choose(martin, verbs, replacing="").text  # a double tap
    refused = choose(teacher, tables, replacing="", asking="type")
    assert "has changed since" in refused.text
    assert "It will replace “<bdi>Verbs" in refused.text
    assert refused.context["form"]["asking"].value() == "type"
    stale = teacher.post(address(teacher.group), {"clear": "", "replacing": ""})
    assert "has changed since" in stale.text
    assert (DeckOfTheWeek.objects.get().collection, tables.groups.count()) == (verbs, 0)
    choose(teacher, tables, replacing=refused.context["replacing"])
    assert DeckOfTheWeek.objects.get().collection == tables


def test_a_leader_of_several_groups_gets_a_link_for_each(teacher):
    club, tables = create_group(teacher.person, "Club", closed=False), lesson(teacher.person)
    page = teacher.get(f"/collections/{tables.pk}/").text
    assert address(club) in page
    assert address(teacher.group) in page


def test_a_day_is_named_until_it_has_passed():
    day = date(2027, 1, 1)
    words = [for_day(day, day - timedelta(days=left)) for left in (7, 6, 0, -1)]
    assert words == ["For Friday 1 January", "For Friday", "For today", ""]
    with translation.override("fr"):
        assert for_day(day, date(2026, 12, 1)) == "Pour vendredi 1er janvier"
