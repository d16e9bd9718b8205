"""What members see of the deck of the week, and of a revision that was set."""

import re
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.actions import erase
from accounts.groups.actions import create_group
from accounts.groups.pupils import create_pupils
from accounts.models import Membership, User
from games.decks.actions.editing import move_families
from games.decks.models import Card, Collection
from games.learning.models import Answer, DeckOfTheWeek, SetRevision
from games.learning.progress import record
from games.learning.week.actions import clear_deck, set_deck
from games.tables.game_app import Setup
from games.tables.live import overviews
from games.tables.models import Table
from games.tables.offered import offer_games
from tests.accounts.groups.people import browser, tablet, tap
from tests.learning.week.lessons import address, choose, keys, lesson
from tests.site.safety.test_sockets import cookie_of, opened
from tests.site.test_overviews import has_changed, stamp_in
from tests.tables.helpers import waiting
from tests.tournaments import running

BANNER = "week-fan"


@pytest.fixture
def tables(teacher):
    choose(teacher, collection := lesson(teacher.person))
    return collection


def answer(person, cards, days_ago=0):
    at = timezone.now() - timedelta(days=days_ago)
    fields = {"right": True, "first_try": True, "source": "revision", "answered_at": at}
    given = [
        Answer(person=person, question=f"{card.pk}/{days_ago}", card_key=card.key, **fields)
        for card in cards
    ]
    record(person.pk, given)


def test_one_tap_plays_the_deck_and_one_revises_it(teacher, pupil, tables):
    home = pupil.get("/").text
    revision = pupil.get(re.search(r'href="([^"]*\?week=\w+)"', home)[1])
    assert " × " in revision.text
    pupil.post(re.search(r'form="play-week" formaction="(.*?)"', home)[1])
    setup = Setup.of(table := Table.objects.get())
    assert (table.group, table.status, setup.quiz) == (teacher.group, "playing", "pick")
    assert {family.key for family in setup.families} <= set(keys(tables, *range(5)))


def test_only_a_game_under_way_comes_before_it(teacher, pupil, tables, decks):
    cup = running.set_up(teacher.person, group=teacher.group, access="group")
    pupil.post("/play/socartes/")
    home = pupil.get("/").text
    places = [home.index(text) for text in ("Back to my game", BANNER, cup.id, "group-link")]
    assert places == sorted(places)


def test_it_leads_on_to_a_table_that_waits_for_the_class(teacher, pupil, tables, decks):
    assert 'href="#open"' not in pupil.get("/").text
    waiting(teacher.person, people=2, public=True, group=teacher.group)
    assert 'href="#open"' in pupil.get("/").text


def test_it_counts_a_childs_own_cards_of_the_families_chosen(teacher, pupil, tables):
    choose(teacher, tables, families=keys(tables, 0, 1))
    cards = list(Card.objects.filter(family__collection=tables).order_by("pk"))
    assert "8 cards to learn" in pupil.get("/").text
    answer(pupil.person, cards[5:], days_ago=2)
    assert "You are learning 3 cards out of 8" in pupil.get("/").text
    answer(pupil.person, cards[6:])
    assert "You know 2 cards out of 8" in pupil.get(teacher.group.get_absolute_url()).text
    assert "week-known" not in teacher.get("/").text


def test_each_child_at_a_tablet_gets_their_own_count_and_a_team_is_marked(teacher, pupil, tables):
    [malo] = create_pupils(teacher.group, teacher.person, ["Malo"])
    answer(malo, tables.families.first().cards.all())
    device = tablet(teacher.group, teacher.person, malo)
    assert "You are learning 4 cards" in device.get("/").text
    tap(device, pupil.person)
    home = device.get("/").text
    assert ("20 cards to learn" in home, "as-team" in home) == (True, False)
    tap(device, pupil.person, malo)
    assert "as-team" in device.get("/").text


def test_a_day_that_has_passed_is_dropped_and_the_deck_stays(teacher, pupil, tables):
    choose(teacher, tables, date=timezone.localdate())
    assert "week-day" in pupil.get("/").text
    DeckOfTheWeek.objects.update(date=timezone.localdate() - timedelta(days=1))
    home = pupil.get("/").text
    assert (BANNER in home, "week-day" in home) == (True, False)
    assert "Members still see it" in teacher.get(address(teacher.group)).text


@pytest.mark.parametrize("fate", ["archived", "taken back", "deleted", "moved", "draft"])
def test_a_deck_that_is_gone_leaves_home_pages_and_its_leader_is_told(teacher, pupil, tables, fate):
    choose(teacher, tables, families=keys(tables, 0))
    family = tables.families.first()
    {
        "archived": lambda: Collection.objects.update(archived=True),
        "taken back": tables.groups.clear,
        "deleted": family.delete,
        "moved": lambda: move_families([family], lesson(teacher.person, 0, "Other")),
        "draft": family.cards.filter(name__in=["22", "26"]).delete,
    }[fate]()
    group_page = teacher.group.get_absolute_url()
    for page in (pupil.get("/"), pupil.get(group_page), teacher.get("/")):
        assert BANNER not in page.text
    assert "no longer see the deck" in teacher.get(group_page).text
    assert "members no longer see it" in teacher.get(address(teacher.group)).text


def test_it_outlives_the_leader_who_set_it_but_not_its_collection(teacher, pupil, tables):
    Membership.objects.create(group=teacher.group, person=User.objects.create(), leads=True)
    erase(teacher.person)
    assert BANNER in pupil.get("/").text
    tables.delete()
    assert BANNER not in pupil.get("/").text


def test_only_what_can_be_done_with_it_has_a_button(teacher, pupil, tables):
    def buttons():
        home = pupil.get("/").text
        return "formaction" in home, "?week=" in home

    assert buttons() == (True, True)
    choose(teacher, lesson(teacher.person, 3))
    assert buttons() == (False, True)
    choose(teacher, lesson(teacher.person, clues=False), asking="name")
    assert buttons() == (True, False)
    choose(teacher, tables)
    offer_games(teacher.group, teacher.person, ["soft-poker"])
    assert buttons() == (False, True)


def test_a_member_sees_each_groups_deck_and_a_leader_the_latest(teacher, lea, stranger):
    for name in ("Club", "Family"):
        group = create_group(teacher.person, name, closed=False)
        Membership.objects.create(group=group, person=lea)
        choose(teacher, lesson(teacher.person, name=f"<{name}>"), group)

    def decks(client):
        return re.findall(r"<bdi>&lt;(\w+)&gt;", client.get("/").text)

    assert [decks(client) for client in (browser(lea), teacher, browser(stranger), browser())] == [
        ["Family", "Club"],
        ["Family"],
        [],
        [],
    ]


def test_a_revision_is_shown_until_each_of_its_cards_has_been_answered(teacher, pupil, tables):
    cards, link = list(tables.families.first().cards.all()), f"?set={teacher.group.id}"
    answer(pupil.person, cards, days_ago=1)
    clear_deck(teacher.group, teacher.person)
    SetRevision.objects.create(
        group=teacher.group, collection=tables, card_keys=[card.key for card in cards]
    )
    assert link not in teacher.get("/").text
    answer(pupil.person, cards[1:])
    assert link in pupil.get("/").text
    answer(pupil.person, cards[:1])
    assert link not in pupil.get("/").text


def test_pages_that_poll_learn_of_it_and_no_others(teacher, pupil, stranger):
    tables, page = lesson(teacher.person), teacher.group.get_absolute_url()
    stamp = stamp_in(pupil.get(page).text)
    assert has_changed(pupil.person, lambda: choose(teacher, tables))
    assert BANNER in pupil.get(page, {"stamp": stamp}).text
    assert not has_changed(stranger, lambda: choose(teacher, tables, asking="name"))
    assert has_changed(pupil.person, lambda: clear_deck(teacher.group, teacher.person))


@pytest.mark.django_db(transaction=True)
def test_an_open_home_page_is_sent_it(teacher, pupil, monkeypatch):
    monkeypatch.setattr(overviews, "REST_SECONDS", 0)
    tables, cookie = lesson(teacher.person), cookie_of(pupil.person)

    @async_to_sync
    async def listen():
        async with opened("/ws/lobby/", cookie=cookie) as page:
            await page.until('id="metadata"')
            await sync_to_async(set_deck)(teacher.group, teacher.person, tables, [], "pick")
            return await page.until(BANNER)

    assert "Times tables" in listen()


def test_it_costs_a_home_page_six_queries_whatever_its_size(teacher, pupil):
    def queries():
        pupil.get("/")
        with CaptureQueriesContext(connection) as made:
            pupil.get("/")
        return len(made)

    without = queries()
    for size in (4, 30):
        choose(teacher, lesson(teacher.person, size))
        assert queries() <= without + 6
