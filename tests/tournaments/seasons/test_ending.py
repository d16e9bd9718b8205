"""A season's end: its podium, diplomas, spreadsheet and lines on profiles all agree."""

import io
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from openpyxl import load_workbook

from accounts.actions import erase
from accounts.groups.actions import create_group
from accounts.models import User
from games.tables.refusals import Forbidden
from games.tournaments.actions import organising
from games.tournaments.models import Season, Tournament
from games.tournaments.seasons.ending import end_season, reopen_season
from tests.accounts.groups.people import browser, enter, registered
from tests.tournaments import running
from tests.tournaments.running import entry, guests, now, url
from tests.tournaments.seasons.making import evening, new_season


@pytest.fixture
def teacher(db):
    return registered("Durand")


def ended(organiser, *evenings, **fields):
    season = new_season(organiser, *evenings, **fields)
    end_season(season.id, organiser)
    return season


def coming(season, people=(), **fields):
    usual = {"game": "soft-poker", "season": season, "access": "anyone"}
    return running.set_up(season.organiser, people, **usual | fields)


def tomorrow():
    return timezone.now() + timedelta(days=1)


def book(person, season):
    content = browser(person).get(url(season) + "results.xlsx").content
    return load_workbook(io.BytesIO(content))


def diplomas(person, season):
    page = browser(person).get(url(season) + "diplomas/").text
    return re.findall(r"laureate-name.*?<bdi>(.*?)</bdi>.*?for coming (\w+ of \d+)", page, re.S)


def on_podium(page):
    return re.findall("<bdi>(.*?)</bdi>", page.partition('class="podium')[2].split("</ol>")[0])


def lines(viewer, person):
    page = browser(viewer).get(f"/players/{person.handle}/").text
    section = page.partition('id="seasons"')[2].split("</section>")[0]
    return re.findall("<bdi>(.*?)</bdi>.*?<b>(.*?)</b>", section, re.S)


def the_order(teacher, season, people):
    """Of those who have a place. It fails unless every page, file and profile agrees."""
    rows = list(book(teacher, season)["Standings"].values)[1:]
    places = {name: place for name, place, *_ in rows if place}
    winners = [name for name, place in places.items() if place <= 3]
    for page in ("", "wide/"):
        assert on_podium(browser(teacher).get(url(season) + page).text) == winners
    awarded = dict(diplomas(teacher, season))
    assert list(awarded) == winners
    for person in people:
        name, shown = person.display_name, [place for _name, place in lines(teacher, person)]
        assert len(shown) == (name in places)
        assert all(re.fullmatch(f"{places[name]}.. of {len(places)}", place) for place in shown)
        assert name not in awarded or [awarded[name]] == shown
    return [int(name.split()[1]) for name in places]


def test_a_correction_or_a_disqualification_after_the_end_flows_through(teacher):
    people = guests(4)
    season = ended(teacher, people)
    tournament = season.tournaments.get()
    assert the_order(teacher, season, people) == [1, 2, 3, 4]
    organising.correct(tournament.id, teacher, 1, 1, [(4, 0), (2, 0), (3, 0), (1, 0)])
    assert the_order(teacher, season, people) == [4, 2, 3, 1]
    organising.disqualify(tournament.id, teacher, entry(tournament, people[3]).pk)
    assert the_order(teacher, season, people) == [2, 3, 1]
    organising.disqualify(tournament.id, teacher, entry(tournament, people[3]).pk, lifted=True)
    assert the_order(teacher, season, people) == [4, 2, 3, 1]


def test_places_stay_as_announced_under_another_scale(teacher, monkeypatch):
    people = guests(4)
    season = ended(teacher, people)
    monkeypatch.setattr("games.tournaments.seasons.data.points_in_field", lambda places: places)
    assert the_order(teacher, season, people) == [1, 2, 3, 4]


def test_nothing_is_awarded_before_the_end_or_after_reopening(teacher):
    first, *_others = people = guests(3)
    season = new_season(teacher, people)
    client = browser(teacher)
    for button in ("reopen/", "end/", "end/", "reopen/", "reopen/"):
        page = client.post(url(season) + button, follow=True).text
        over = button == "end/"
        assert bool(on_podium(page)) == ("Yes, reopen the season" in page) == over
        assert client.get(url(season) + "diplomas/").status_code == (200 if over else 404)
        assert lines(first, first) == [("The winter", "1st of 3")] * over


def test_a_winner_gets_their_own_diploma_and_a_team_shares_its_place(teacher):
    a, b, c, d = guests(4)
    season = ended(teacher, [[a, b], c, d])
    assert diplomas(teacher, season) == [
        ("Child 1", "1st of 4"),
        ("Child 2", "1st of 4"),
        ("Child 3", "3rd of 4"),
    ]
    assert diplomas(b, season) == [("Child 2", "1st of 4")]
    assert "My diploma" in browser(b).get(url(season)).text
    for loser in (d, None):
        assert "diplomas/" not in browser(loser).get(url(season)).text
        assert browser(loser).get(url(season) + "diplomas/").status_code == 404


def test_only_its_organiser_ends_or_reopens_it(teacher):
    season = new_season(teacher, people := guests(2))
    for action in (end_season, reopen_season):
        with pytest.raises(Forbidden):
            action(season.id, people[0])


@pytest.mark.parametrize("stage", ["starting", "playing", "resting"])
def test_it_cannot_end_while_a_tournament_is_being_played(teacher, stage):
    season = new_season(teacher)
    later, tonight = coming(season, starts_at=tomorrow()), coming(season, guests(3), name="Cup")
    organising.start_round(tonight.id, teacher, 1)
    if stage != "starting":
        running.work(tonight)
    if stage == "resting":
        running.play_round(tonight)
    page = browser(teacher).post(url(season) + "end/", follow=True).text
    assert "“Cup” is being played" in page
    assert (Season.objects.get().ended_at, now(later).phase) == (None, "entering")


def test_its_end_stops_a_series_and_reopening_brings_the_date_back(teacher):
    season = new_season(teacher, people := guests(2))
    date = coming(season, people, starts_at=tomorrow(), repeats="weekly")
    organising.cancel(coming(season).id, teacher)
    assert "Its coming dates are cancelled" in browser(teacher).get(url(season)).text
    end_season(season.id, teacher)
    assert not Tournament.objects.live().exists()
    reopen_season(season.id, teacher)
    back = Tournament.objects.live().get()
    assert (back, back.code, back.deadline) == (date, date.code, date.starts_at)
    assert (back.entries.count(), running.logged(back)) == (2, [])


def test_a_series_whose_date_passed_meanwhile_goes_on_from_the_next(teacher):
    season = new_season(teacher)
    date = coming(season, starts_at=tomorrow(), repeats="weekly")
    end_season(season.id, teacher)
    Tournament.objects.update(starts_at=date.starts_at - timedelta(days=2))
    for action in (reopen_season, end_season, reopen_season):
        action(season.id, teacher)
    following = Tournament.objects.live().get()
    assert (following.previous, following.season) == (date, season)
    assert following.starts_at.date() == (date.starts_at + timedelta(days=5)).date()


def test_reopening_keeps_to_the_limit_on_tournaments(teacher, monkeypatch):
    season = new_season(teacher)
    coming(season)
    end_season(season.id, teacher)
    running.set_up(teacher, game="soft-poker")
    monkeypatch.setattr("games.tournaments.admission.scaled", lambda _most: 1)
    assert "which is the limit" in browser(teacher).post(url(season) + "reopen/", follow=True).text
    assert Season.objects.get().ended_at
    assert Tournament.objects.live().count() == 1


def test_the_spreadsheet_gives_each_result_and_says_which_are_dropped(teacher):
    a, b, c = guests(3)
    User.objects.filter(pk=a.pk).update(display_name="=1+1")
    season = new_season(teacher, [a, b, c], best=1)
    evening(season, [b, c, a], name="=A1")
    evening(season, [c, b], name="Secret", access="code")
    sheets = book(a, season)
    assert [row[:6] for row in sheets["Standings"].values][1:] == [
        ("Child 2", 1, 75, "(50 dropped)", 75, "(33 dropped)"),
        ("=1+1", 2, 75, 75, "(25 dropped)", None),
        ("Child 3", 3, 67, "(25 dropped)", "(50 dropped)", 67),
    ]
    assert sheets["Standings"]["G2"].value == "Best result that does not count 50"
    assert list(sheets["Results"].values)[-2:] == [
        ("Child 3", 3, 1, 67, 67),
        ("Child 2", 3, 2, 33, 0),
    ]
    titles = [row[1] for row in sheets["Tournaments"].values][1:]
    assert titles == ["Evening 1", "=A1", "Private tournament"]
    assert not any(cell.data_type == "f" for sheet in sheets for row in sheet for cell in row)


def test_a_child_whose_group_has_closed_is_named_nowhere_nor_is_anyone_erased(teacher):
    people = [registered(name) for name in ("Inès", "Malo", "Victor")]
    season = ended(teacher, people, people[1::-1])
    enter(create_group(registered("Martin"), "CM1", closed=True), people[0])
    erase(people[1])
    pages = [browser(teacher).get(url(season) + page).text for page in ("", "wide/", "diplomas/")]
    for text in (*pages, str([list(sheet.values) for sheet in book(teacher, season)])):
        assert set(re.findall("Inès|Malo|Victor", text)) == {"Victor"}


def test_a_profile_shows_a_season_only_to_those_who_may_see_it(teacher):
    club, people = create_group(teacher, "Club", closed=False), [registered("Ana"), teacher]
    enter(club, people[0])
    ended(teacher, people, group=club, name="Ours")
    ended(teacher, people[::-1], name="For all")
    assert lines(teacher, people[0]) == [("For all", "2nd of 2"), ("Ours", "1st of 2")]
    for outsider in (registered("Victor"), None):
        assert lines(outsider, people[0]) == [("For all", "2nd of 2")]


def test_a_profile_asks_no_more_for_many_seasons(teacher):
    people, client, counts = guests(3), browser(teacher), []
    for more in (1, 0, 4):  # the first fills caches
        for _season in range(more):
            ended(teacher, people)
        with CaptureQueriesContext(connection) as queries:
            client.get(f"/players/{people[0].handle}/")
        counts.append(len(queries))
    assert counts[1] == counts[2]
    assert len(lines(teacher, people[0])) == 5
