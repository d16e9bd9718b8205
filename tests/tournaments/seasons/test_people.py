"""Who is shown in a season, and whose points are kept."""

import json
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.utils import timezone

from accounts.actions import erase
from accounts.groups.actions import create_group, delete_group
from accounts.models import Group, Membership, SiteRules, User
from games.site.tasks import GUESTS_KEPT_FOR, clean_up
from games.tournaments.seasons.data import SeasonData
from tests.accounts.groups.people import PASSWORD, browser, enter, registered
from tests.tournaments import running
from tests.tournaments.running import guests, set_up, url
from tests.tournaments.seasons.making import evening, new_season

KEEP_THEM = "Create an account to keep them"


@pytest.fixture
def teacher(db, decks):
    return registered("Durand")


def totals(season):
    return {row.entrant: row.total for row in SeasonData(season).standings}


def test_a_guest_is_told_at_each_step_and_keeps_the_points_by_registering(teacher):
    season, client = new_season(teacher), browser()
    date = set_up(teacher, season=season, access="anyone")
    door = f"/tournaments/join/{date.code}/"
    assert KEEP_THEM in client.get(door).text
    assert KEEP_THEM in client.post(door, {"nickname": "Zoé"}, follow=True).text
    zoe = User.objects.get(display_name="Zoé")
    running.entering.enter(date.id, guests(1)[0])
    running.organising.start_round(date.id, teacher, 1)
    running.play_out(date)
    assert KEEP_THEM in client.get(url(date)).text
    link = f"/account/register/?next={url(season)}"
    assert link in client.get(url(season)).text
    before = totals(season)

    account = {"username": "zoe", "password": PASSWORD, "password_again": PASSWORD}
    assert client.post(link, account).url == url(season)
    elsewhere = browser()
    elsewhere.post("/account/login/", account)
    page = elsewhere.get(url(season))
    assert page.context["user"] == zoe
    assert KEEP_THEM not in page.text
    assert totals(season) == before
    assert before[zoe.pk] == max(before.values())


def test_no_account_is_offered_where_none_can_be_made(teacher):
    season = new_season(teacher, people := guests(2))
    SiteRules(pk=1, registration_open=False).save()
    assert KEEP_THEM not in browser(people[0]).get(url(season)).text


def test_a_guest_who_logs_in_instead_is_warned_that_the_points_stay_behind(teacher):
    season = new_season(teacher, people := guests(2))
    client, before = browser(people[0]), totals(season)
    assert "Logging in leaves behind" in client.get("/account/login/").text
    client.post("/account/login/", {"username": "Durand", "password": PASSWORD})
    assert totals(season) == before
    assert teacher.pk not in before


def test_an_old_guest_or_a_deleted_account_loses_its_name_and_moves_nobody(teacher):
    old, recent = guests(2)
    season = new_season(teacher, [old, victor := registered("Victor"), recent])
    before = totals(season)
    User.objects.filter(pk=old.pk).update(seen_on=timezone.now() - 2 * GUESTS_KEPT_FOR)
    clean_up()
    erase(victor)
    erase(teacher)
    page = browser().get(url(season)).text
    assert "Child 2" in page
    assert "Child 1" not in page
    assert "Victor" not in page
    assert totals(season) == before


def test_a_persons_data_holds_their_seasons_and_nobody_else(teacher):
    zoe, _other = people = guests(2)
    new_season(teacher, people, people, best=1, ended_at=timezone.now())
    new_season(zoe, name="Mine")
    download = b"".join(browser(zoe).get("/account/data/").streaming_content)
    data = json.loads(ZipFile(BytesIO(download)).read("seasons.json"))
    assert [(one["name"], one["place"]) for one in data["entered"]] == [("The winter", 1)]
    assert [one["name"] for one in data["organised"]] == ["Mine"]


def test_a_private_tournament_shows_everyone_its_points_and_says_so_but_keeps_its_door(teacher):
    season, people = new_season(teacher), guests(2)
    past = evening(season, people, access="code", name="Birthday")
    coming = set_up(teacher, name="Surprise", starts_at=timezone.now() + timedelta(days=1))
    choosing = f"{url(season)}tournaments/"
    assert "names and points show there" in browser(teacher).get(choosing).text
    browser(teacher).post(choosing, {"tournaments": coming.id})

    page = browser().get(url(season)).text
    assert "Child 1" in page
    assert "ask its organiser for the code" in page
    for secret in past.name, past.id, coming.name, coming.id, coming.code:
        assert secret not in page
    assert past.name in browser(people[0]).get(url(season)).text
    told = "Everyone can see its players’ names"
    assert told in browser(people[0]).get(url(past)).text
    assert told in browser().get(f"/tournaments/join/{coming.code}/").text


def test_children_leave_a_season_for_all_when_their_group_closes(teacher):
    club, ines = create_group(teacher, "Club", closed=False), registered("Inès")
    enter(club, ines)
    season = new_season(teacher, [ines, *guests(1)])
    assert "Inès" in browser().get(url(season)).text
    Group.objects.update(closed=True)
    assert "Inès" not in browser().get(url(season)).text
    assert "Inès" in browser(teacher).get(url(season)).text
    assert browser(ines).get(url(season)).status_code == 404
    assert "The winter" not in browser(ines).get(url(season.tournaments.get())).text


def test_a_child_who_moves_is_known_only_to_the_old_leader(teacher, cm1, pupils):
    season, (ines, malo, *_others) = new_season(teacher, pupils, group=cm1), pupils
    cm2 = create_group(registered("Petit"), "CM2", closed=True)
    Membership.objects.filter(person=ines).update(group=cm2)
    assert "Inès" not in browser(malo).get(url(season)).text
    assert "Inès" in browser(teacher).get(url(season)).text
    assert browser(ines).get(url(season)).status_code == 404


def test_a_deleted_groups_season_opens_to_nobody_as_its_leader_is_told(teacher, cm1, pupils):
    season = new_season(teacher, pupils, group=cm1)
    assert "Its seasons will no longer open" in browser(teacher).get(f"{url(cm1)}delete/").text
    delete_group(cm1, teacher)
    for person in None, teacher, pupils[0]:
        assert browser(person).get(url(season)).status_code == 404
        assert "The winter" not in browser(person).get("/tournaments/").text
