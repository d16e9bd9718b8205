"""A season's projector view, and the podiums that lead on to it."""

import re
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.groups.actions import create_group
from accounts.models import Reach
from games.tournaments.actions import organising
from games.tournaments.pages.screen import Screen
from games.tournaments.pages.snapshots import Snapshot
from games.tournaments.seasons.ending import end_season
from tests.accounts.groups.people import browser, enter, registered
from tests.tournaments import running
from tests.tournaments.running import entry, guests, url
from tests.tournaments.seasons.making import evening, new_season


@pytest.fixture
def teacher(db):
    return registered("Durand")


def part(page, id):
    return page.partition(f'id="{id}"')[2].split("</section>")[0]


def wide(person, event):
    return browser(person).get(url(event) + "wide/").text


def test_it_shows_who_climbed_in_the_latest_tournament(teacher):
    a, b, c, d, newcomer = guests(5)
    season = new_season(teacher, [a, b, c, d], best=1)
    assert not part(wide(d, season), "climbers")
    evening(season, [d, newcomer, c, b, a])
    page = wide(d, season)
    climbers = re.findall(r"<bdi>(.*?)</bdi>.*?▲(\d+)", part(page, "climbers"), re.S)
    assert climbers == [("Child 4", "3")]
    order = re.findall(r"<bdi>Child (\d)</bdi>", part(page, "standings"))
    assert order == ["4", "1", "5", "2", "3"]
    assert "<svg" in part(page, "race")
    assert 'class="own"' not in page


def test_it_gives_the_next_dates_code_only_to_those_who_may_open_it(teacher, settings):
    settings.PUBLIC_URL = "https://club.example"
    season, terms = new_season(teacher), {"game": "soft-poker"}
    open_one, by_code = (
        running.set_up(teacher, season=season, access="anyone", starts_at=at, **terms)
        for at in (timezone.now() + timedelta(days=days) for days in (8, 1))
    )
    season.tournaments.filter(pk=by_code.pk).update(access="code")
    shown = part(wide(teacher, season), "coming")
    assert f"https://club.example/tournaments/join/{by_code.code}/" in shown
    assert "qr-code" in shown
    page = wide(None, season)
    assert (by_code.code in page, open_one.code in page) == (False, True)


def test_it_is_sent_again_only_when_something_has_changed(teacher):
    season, client = new_season(teacher, people := guests(3)), browser(teacher)
    first, address = season.tournaments.get(), url(season) + "wide/"
    changes = [
        lambda: evening(season, people),
        lambda: organising.correct(first.id, teacher, 1, 1, [(2, 0), (1, 0), (3, 0)]),
        lambda: organising.disqualify(first.id, teacher, entry(first, people[0]).pk),
        lambda: running.set_up(teacher, game="soft-poker", season=season, access="anyone"),
        lambda: end_season(season.id, teacher),
        lambda: setattr(clock.time, "return_value", 60),  # for names
    ]
    with patch("games.tournaments.seasons.projector.time") as clock:
        clock.time.return_value = 0
        for change in changes:
            shown = {"stamp": re.search('data-stamp="(.*?)"', client.get(address).text)[1]}
            assert client.get(address, shown).status_code == 204
            change()
            assert client.get(address, shown).status_code == 200


def test_a_podium_leads_on_to_the_season_with_the_points_just_earned(teacher):
    season, people = new_season(teacher), guests(3)
    tonight = running.started(teacher, people, game="soft-poker", season=season, access="anyone")
    assert not part(browser(people[0]).get(url(tonight)).text, "season")
    running.play_out(tonight)
    phone = part(browser(people[0]).get(url(tonight)).text, "season")
    assert "gives you 75 points" in phone
    assert f'href="{url(season)}"' in phone
    projector = part(wide(people[0], tonight), "season")
    assert "gives you" not in projector
    assert f'href="{url(season)}wide/"' in projector
    organising.disqualify(tonight.id, teacher, entry(tonight, people[0]).pk)
    assert "gives you" not in browser(people[0]).get(url(tonight)).text
    assert "gives you 67 points" in browser(people[1]).get(url(tonight)).text


def test_a_podium_leads_nowhere_for_someone_who_has_left_the_group(teacher):
    club, ana = create_group(teacher, "Club", closed=False), registered("Ana")
    enter(club, ana)
    tonight = evening(season := new_season(teacher, group=club), [ana, teacher])
    assert season.id in part(browser(ana).get(url(tonight)).text, "season")
    club.memberships.filter(person=ana).delete()
    for page in (browser(ana).get(url(tonight)).text, wide(ana, tonight)):
        assert 'class="podium' in page
        assert season.id not in page


def test_a_class_shares_the_queries_that_lead_on(teacher):
    first, *others = people = guests(4)
    snapshot, reach = Snapshot(evening(new_season(teacher), people)), Reach.of(first)
    Screen(snapshot, first, reach, "").page()
    with CaptureQueriesContext(connection) as queries:
        pages = [Screen(snapshot, person, reach, "").page().render() for person in others]
    assert [re.search(r"gives you (\d+)", page)[1] for page in pages] == ["60", "40", "20"]
    assert not queries
