"""The table of a season's standings, and the chart of its race."""

import re
from itertools import pairwise
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation
from django.utils.html import strip_tags

from accounts.actions import admit_guest
from accounts.groups.pupils import create_pupils
from accounts.models import Membership, User
from games.tournaments.actions import organising
from games.tournaments.pages.data import Names
from games.tournaments.seasons import race, rows
from games.tournaments.seasons.data import SeasonData
from games.tournaments.seasons.ending import end_season
from games.tournaments.seasons.workbook import sheets_of
from tests.accounts.groups.people import browser, tablet
from tests.tournaments.running import entry, guests
from tests.tournaments.seasons.making import evening, new_season


def page(season, viewer=None, query=""):
    return browser(viewer).get(season.get_absolute_url() + query).text


def lines(html):
    """The table's rows in words, with a star before the viewer's."""
    body = html.partition("<tbody>")[2].partition("</tbody>")[0]
    return [
        "*" * bool(marks) + " ".join(strip_tags(row.replace("<", " <")).split())
        for marks, row in re.findall(r"<tr([^>]*)>(.*?)</tr>", body, re.S)
    ]


def test_it_shows_each_result_those_dropped_and_what_broke_a_tie(teacher):
    a, b, c = guests(3)
    html = page(new_season(teacher, [a, b, c], [b, c]), b)
    assert lines(html) == [
        "1 Child 1 75 – 75 1st/3",
        "*2 Child 2 67 67 1st/2 (50) does not count 2nd/3",
        "3 Child 3 33 33 2nd/2 (25) does not count 3rd/3",
    ]
    assert "crossed out do not count" in html
    assert "Equal totals go by:" not in html

    html = page(new_season(teacher, [a, b, c], [c, b, a], best=2))
    assert lines(html)[1:] == [
        "1 Child 3 Tournaments won 1 100 75 1st/3 25 3rd/3",
        "3 Child 2 Tournaments won 0 100 50 2nd/3 50 2nd/3",
    ]
    assert "Equal totals go by:" in html


ONE = "Only each player’s best result counts."
TWO = "Only each player’s 2 best results count."


@pytest.mark.parametrize(
    ("played", "best", "ended", "words"),
    [
        (1, None, False, f"{ONE} From the 5th tournament, the best 2 will count."),
        (4, None, False, f"{ONE} From the 5th tournament, the best 2 will count."),
        (5, None, False, f"{TWO} From the 8th tournament, the best 3 will count."),
        (2, None, True, ONE),
        (1, 2, False, "All results count so far."),
        (2, 2, False, TWO),
        (2, 2, True, "All results count."),
    ],
)
def test_page_and_projector_say_which_results_count(teacher, played, best, ended, words):
    ended_at = timezone.now() if ended else None
    season = new_season(teacher, *[guests(2)] * played, best=best, ended_at=ended_at)
    for html in (page(season), page(season, query="wide/")):
        assert re.search(f">{words}(</p>| Results that)", html)


def test_a_player_reads_their_sum_and_the_organiser_where_to_change_it(teacher):
    a, b, c = guests(3)
    season = new_season(teacher, [a, b, c], [c, b, a], [b, a], best=2)
    players, organisers = page(season, a), page(season, teacher)
    assert "Your total: 75 + 33 = 108" in strip_tags(players)
    assert "Your total" not in organisers
    assert ["Change how many results" in html for html in (players, organisers)] == [False, True]


def test_each_child_at_a_shared_tablet_finds_their_own_line_and_sum(teacher, cm1):
    a, b, c = create_pupils(cm1, teacher, ["Ana", "Bob", "Cléo"])
    season = new_season(teacher, [a, b, c], [[a, c], b], group=cm1, best=2)
    html = tablet(cm1, teacher, a, c).get(season.get_absolute_url()).text
    assert [line.split()[1] for line in lines(html) if line.startswith("*")] == ["Ana", "Cléo"]
    assert "Ana · 75 + 67 = 142" in strip_tags(html)
    assert "Cléo · 25 + 67 = 92" in strip_tags(html)


def test_a_shared_tablet_has_the_diploma_of_each_child_at_it(teacher, cm1):
    a, b, c, d = create_pupils(cm1, teacher, ["Ana", "Bob", "Cléo", "Dan"])
    season = new_season(teacher, [a, b, c, d], group=cm1)
    end_season(season.id, teacher)
    shared = tablet(cm1, teacher, d, b)
    assert "My diploma" in shared.get(season.get_absolute_url()).text
    sheets = shared.get(f"{season.get_absolute_url()}diplomas/").text
    assert "Bob" in sheets
    assert "Ana" not in sheets


def test_a_season_asks_first_for_the_date_of_its_tournament(teacher):
    query = {"season": new_season(teacher).id, "repeats": "weekly"}
    html = browser(teacher).get("/tournaments/new/socartes/", query).text
    assert re.findall('name="(starts_at|minutes)"', html) == ["starts_at", "minutes"]


def test_how_many_results_count_can_be_chosen_from_the_start(teacher):
    client = browser(teacher)
    assert "How many results count" in client.get("/seasons/new/").text
    refused = client.post("/seasons/new/", {"name": "Winter", "best": 0})
    assert list(refused.context["form"].errors) == ["best"]
    made = client.post("/seasons/new/", {"name": "Winter", "best": 6}, follow=True)
    assert made.context["season"].best == 6


def test_a_disqualification_shows_at_the_next_look(teacher):
    people, season = guests(2), new_season(teacher)
    cup = evening(season, people)
    assert lines(page(season))[0] == "1 Child 1 67 67 1st/2"
    organising.disqualify(cup.id, teacher, entry(cup, people[0]).pk)
    assert lines(page(season)) == ["1 Child 2 50 50 1st/1", "· Child 1 Disqualified 0"]


def test_a_viewer_finds_their_line_on_every_page(teacher, monkeypatch):
    monkeypatch.setattr(rows, "A_PAGE", 2)
    people = guests(4)
    season = new_season(teacher, people)
    places = [
        [line.split()[0] for line in lines(page(season, people[3], query))]
        for query in ("", "?page=2", "?page=x")
    ]
    assert places == [["*4", "1", "2"], ["3", "*4"], ["*4", "1", "2"]]


def test_outsiders_get_no_hidden_name_and_no_private_tournament(teacher, cm1):
    people = [admit_guest("Secret"), admit_guest("Open")]
    season = new_season(teacher, people)
    private = evening(season, people, access="code", name="Birthday")
    Membership.objects.create(group=cm1, person=people[0])
    for viewer, shown in [(None, False), (teacher, True)]:
        html = page(season, viewer)
        assert 'id="race"' in html
        assert [word in html for word in ("Secret", "Birthday", private.id)] == [shown] * 3


def test_the_race_follows_the_leaders_and_the_viewer(teacher):
    people = [*guests(7), admit_guest("Marie-Charlotte")]
    season = new_season(teacher, people[1:])
    assert 'id="race"' not in page(season)
    evening(season, people)
    data = SeasonData(season)
    runners = race.race_of(data, Names(data, teacher), people[-1].pk).runners
    assert [(one.label, one.story, one.own) for one in runners] == [
        ("Child 1", "–, 1st", False),
        ("Child 2", "1st, 2nd", False),
        ("Child 3", "2nd, 3rd", False),
        ("Child 4", "3rd, 4th", False),
        ("Child 5", "4th, 5th", False),
        ("Marie-Charl…", "7th, 8th", True),
    ]
    assert runners[0].spots == [(race.RIGHT, race.TOP)]
    assert runners[-1].spots[-1] == (race.RIGHT, race.BOTTOM)
    assert "Now: 1st Child 1, 2nd Child 2" in page(season)


def test_the_names_of_runners_who_are_level_do_not_overlap(teacher):
    first, *team = guests(5)
    data = SeasonData(new_season(teacher, [first, team], [first, team]))
    heights = [one.label_y for one in race.race_of(data, Names(data, teacher)).runners]
    assert (heights[0], heights[-1]) == (race.TOP, race.BOTTOM)
    assert all(below - above >= race.LINE_HEIGHT for above, below in pairwise(heights))


def test_a_larger_season_takes_no_more_queries(teacher):
    people, source, counts = guests(12), Random(0), []
    client = browser(people[0])
    for field, dates in [(2, 2), (2, 2), (12, 8)]:  # the first visit of a day is noted
        season = new_season(teacher, *(source.sample(people[:field], field) for _ in range(dates)))
        with CaptureQueriesContext(connection) as queries:
            assert len(lines(client.get(season.get_absolute_url()).text)) == field
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_a_class_shares_one_count_of_the_standings_but_no_name_or_language(teacher, monkeypatch):
    season = new_season(teacher, people := guests(2))
    assert lines(page(season, people[0])) == ["*1 Child 1 67 67 1st/2", "2 Child 2 33 33 2nd/2"]
    monkeypatch.delattr("games.tournaments.seasons.data.season_standings")
    User.objects.filter(pk=people[0].pk).update(display_name="Léa")
    french = browser(people[1]).get(season.get_absolute_url(), headers={"Accept-Language": "fr"})
    assert lines(french.text) == ["1 Léa 67 67 1re/2", "*2 Child 2 33 33 2e/2"]


def test_a_long_race_is_sampled_from_end_to_end_but_told_whole(teacher):
    data = SeasonData(new_season(teacher, *[guests(2)] * 14))
    leader = race.race_of(data, Names(data, teacher)).runners[0]
    assert (len(leader.spots), len(leader.places)) == (race.MOST_STEPS + 1, 14)
    assert (leader.spots[0], leader.spots[-1]) == ((race.LEFT, race.TOP), (race.RIGHT, race.TOP))


def test_the_spreadsheet_heads_its_tournaments_in_french(teacher):
    with translation.override("fr"):
        sheets = sheets_of(SeasonData(new_season(teacher, guests(2))), teacher)
        heads = next(iter(sheets["Tournois"]))
    assert heads == ["Tournoi", "Nom du tournoi", "Quand", "Jeu", "Joueurs"]
