"""The form, the live page, and what people take home."""

import io
import json
import re
import zoneinfo
from datetime import UTC, datetime, timedelta
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from openpyxl import load_workbook

from accounts.actions import admit_guest
from accounts.groups.actions import create_group
from accounts.models import User
from games.decks.models import Collection
from games.tables.actions import attendance
from games.tournaments.actions import entering, organising
from games.tournaments.forms import dates
from games.tournaments.models import Tournament
from games.tournaments.pages.wording import ordinal
from tests.accounts.groups.people import browser
from tests.live.people import hand_in
from tests.tournaments.running import (
    decide,
    entry,
    guests,
    now,
    play_out,
    play_round,
    set_up,
    started,
    table_of,
    tables,
    url,
    work,
)


def first_answers(page):
    """What the form sends if nothing is touched."""
    answers = {}
    for tag in re.findall(r"<input [^>]*>", page.split('id="organising"')[1].split("</form")[0]):
        name, value = (re.search(f'{word}="(.*?)"', tag) for word in ("name", "value"))
        if "checked" in tag and "checkbox" in tag:
            answers.setdefault(name[1], []).append(value[1])
        elif "checked" in tag or not re.search("radio|checkbox", tag):
            answers[name[1]] = value[1] if value else ""
    return answers


def fill_in(client, game="socartes", **answers):
    address = f"/tournaments/new/{game}/"
    return client.post(address, first_answers(client.get(address).text) | answers, follow=True)


@pytest.mark.parametrize(
    ("game", "rounds", "games", "families"), [("socartes", 3, 1, 5), ("soft-poker", 2, 3, None)]
)
def test_the_form_needs_no_answer_at_all(teacher, game, rounds, games, families):
    page = fill_in(browser(), game).text
    made = Tournament.objects.get()
    assert (made.format, made.table_size, made.round_count, made.clock) == ("mixed", 4, rounds, 60)
    assert (made.match_length, made.options.get("families")) == (games, families)
    assert (made.access, made.guests, made.starts_at, made.rest_seconds) == ("code", True, None, 60)
    assert made.code in page


def test_a_teachers_tournament_is_for_the_class(teacher):
    cm1 = create_group(teacher, "CM1", closed=True)
    fill_in(browser(teacher))
    assert Tournament.objects.values_list("access", "group").get() == ("group", cm1.id)
    assert "SoCartes tournament" in browser(teacher).get(cm1.get_absolute_url()).text
    assert "SoCartes tournament" in browser(teacher).get("/").text.split('class="welcome"')[0]


def test_a_start_time_is_read_on_the_organisers_clock(teacher):
    day = timezone.now().date() + timedelta(days=3)
    answers = {"timed": True, "starts_at": f"{day}T14:30", "repeats": "weekly"}
    page = fill_in(browser(teacher), time_zone="Asia/Tokyo", **answers).text
    made = Tournament.objects.get()
    assert made.deadline == datetime(day.year, day.month, day.day, 5, 30, tzinfo=UTC)
    assert (made.repeats, made.time_zone) == ("weekly", "Asia/Tokyo")
    assert f'<time datetime="{day}T05:30:00+00:00" data-local' in page
    assert ("Starts in" in page, "will give the start" in page) == (False, False)
    for zone in ("../../etc/passwd", "Europe", "Mars/Olympus", ""):
        assert "Choose your time zone." in fill_in(browser(teacher), time_zone=zone, **answers).text
    assert Tournament.objects.count() == 1


def test_an_old_name_of_a_zone_is_understood_and_shown_on_a_system_that_has_no_zones(teacher):
    answers = {"timed": True, "starts_at": f"{timezone.now().date() + timedelta(days=3)}T14:30"}
    zoneinfo.reset_tzpath([])
    zoneinfo.ZoneInfo.clear_cache()
    dates._zone_names.cache_clear()
    try:
        page = fill_in(browser(teacher), time_zone="Europe/Kiev", **answers).text
    finally:
        zoneinfo.reset_tzpath()
    made = Tournament.objects.get()
    assert (made.time_zone, made.starts_at.hour in (11, 12)) == ("Europe/Kiev", True)
    assert "At 14:30, time zone Europe/Kiev" in page
    assert '"Europe/Kiev" selected' in browser(teacher).get(url(made) + "terms/").text


@pytest.mark.parametrize(
    "answers",
    [
        {"format": "knockout", "round_count": ""},
        {"format": "knockout", "round_count": 99, "final_table": True},
        {"timed": False, "starts_at": "soon", "time_zone": "Mars/Olympus", "repeats": "weekly"},
    ],
)
def test_a_question_that_is_hidden_blocks_nothing(teacher, answers):
    fill_in(browser(teacher), **answers)
    made = Tournament.objects.get()
    assert (made.final_table, made.starts_at, made.repeats) == (False, None, "")
    assert "Durand changed the options." in change(browser(teacher), made, **answers).text


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"timed": True}, "Give the day and the time"),
        ({"timed": True, "starts_at": "2020-01-01T10:00"}, "already passed"),
        ({"timed": True, "starts_at": "9999-12-31T23:59"}, "within a year"),
        ({"round_count": ""}, "required"),
        ({"round_count": 21}, "less than or equal to 20"),
        ({"table_size": 6}, "6 players need 24"),
        ({"clock": 0}, "valid choice"),
    ],
)
def test_a_wrong_answer_is_explained_and_the_others_are_kept(teacher, answers, message):
    page = fill_in(browser(), name="Winter cup", **answers).text
    assert message in page
    assert 'value="Winter cup"' in page
    assert (Tournament.objects.count(), User.objects.count()) == (0, 1)


def change(client, tournament, **answers):
    address = url(tournament) + "terms/"
    return client.post(address, first_answers(client.get(address).text) | answers, follow=True)


def terms_of(tournament):
    terms = Tournament.objects.values().get(pk=tournament.pk)
    return terms | {"revision": None, "changed_at": None}


@pytest.mark.parametrize("game", ["socartes", "soft-poker"])
def test_saving_the_options_untouched_changes_none(teacher, game):
    create_group(teacher, "CM1", closed=True)
    answers = {
        **{"timed": True, "starts_at": f"{timezone.now().date() + timedelta(days=3)}T14:30"},
        **{"time_zone": "Asia/Tokyo", "repeats": "weekly", "rest_seconds": 0, "round_count": 5},
        **{"format": "swiss", "final_table": True, "bots": "fill", "by_score": True},
    }
    fill_in(client := browser(teacher), game, **answers)
    before = terms_of(made := Tournament.objects.get())
    assert "more than you have" not in client.get(url(made) + "terms/").text
    assert "Durand changed the options." in change(client, made).text
    assert terms_of(made) == before


def test_changed_options_keep_the_code_the_entrants_and_who_may_enter(teacher):
    fill_in(client := browser(teacher))
    made, [child] = Tournament.objects.get(), guests(1)
    entering.enter(made.id, child)
    day = timezone.now().date() + timedelta(days=3)
    answers = {"size": "classic", "round_count": 1, "timed": True, "starts_at": f"{day}T14:30"}
    change(client, made, access="anyone", guests=False, **answers)
    changed = now(made)
    assert (changed.options["families"], changed.round_count) == (7, 1)
    assert changed.deadline == datetime(day.year, day.month, day.day, 14, 30, tzinfo=UTC)
    assert (changed.code, changed.access, changed.guests) == (made.code, "code", True)
    assert entry(made, child).state == "in"
    change(client, made, timed=False)
    assert now(made).deadline is None


def test_options_cannot_change_once_the_start_is_given(teacher):
    fill_in(client := browser(teacher))
    made = Tournament.objects.get()
    address = url(made) + "terms/"
    answers = first_answers(client.get(address).text) | {"round_count": 9}
    for child in guests(2):
        entering.enter(made.id, child)
    assert browser(child).post(address, answers).status_code == 403
    organising.start_round(made.id, teacher, 1)
    for _before_and_after_the_worker in range(2):
        assert "only be changed before it starts" in client.post(address, answers, follow=True).text
        assert work(made).round_count == 3
    assert client.get(address).url == url(made)


def test_the_home_pages_box_takes_its_code(teacher):
    tournament, phone = set_up(teacher, guests(1)), browser()
    join_page = phone.get("/join/", {"code": f" {tournament.code.lower()} "}, follow=True)
    assert "Child 1" not in join_page.text
    page = phone.post(join_page.request["PATH_INFO"], {"nickname": "Zoé"}, follow=True).text
    assert "You are in!" in page
    assert "Child 1" in page
    assert url(tournament) in phone.get("/").text
    assert url(tournament) not in browser().get("/").text


def test_the_organiser_sees_who_is_ready(teacher):
    tournament = play_round(started(teacher, people := guests(3), rest_seconds=None))
    assert 'id="ready"' in browser(people[0]).get(url(tournament)).text
    entering.stay_in(tournament.id, people[0])
    page = browser(teacher).get(url(tournament) + "wide/").text
    assert "1&nbsp;/&nbsp;3" in page
    assert re.findall(r'class="(set|awaited)"', page) == ["set", "awaited", "awaited"]


def announced(person, tournament):
    page = browser(person).get(url(tournament)).text
    lines = re.findall(r"data-announce>(.*?)</(?:p|b|span)>", page, re.S)
    return [re.sub("<[^>]*>", "", line).strip() for line in lines]


def test_a_screen_reader_is_given_each_round_and_a_place_only_once_it_is_settled(teacher):
    tournament = started(teacher, people := guests(8))
    assert "in the standings" not in browser(people[0]).get(url(tournament)).text
    decide(table_of(tournament, people[0]))
    assert announced(people[0], work(tournament)) == [
        "Round 1 of 2",
        "The other tables are still playing. Stay on this page.",
    ]
    decide(next(table for table in tables(tournament) if not table.seat_of(people[0])))
    assert announced(people[0], work(tournament))[:2] == [
        "Next: Round 2 of 2",
        "1st in the standings",
    ]


def test_the_desk_lists_those_who_ask_and_then_the_others_as_a_register_would(teacher):
    tournament = play_round(started(teacher, map(admit_guest, ("Zoé", "Éloïse", "ali"))))
    entering.enter(tournament.id, admit_guest("Tom"))
    register = browser(teacher).get(url(tournament) + "desk/").text.split('class="register"')[1]
    assert re.findall("<bdi>(.*?)</bdi>", register) == ["Tom", "ali", "Éloïse", "Zoé"]


def test_the_projector_follows_each_table_and_helps_devices_in(teacher):
    tournament = started(teacher, guests(8))
    decide(tables(tournament)[0])
    page = browser(teacher).get(url(work(tournament)) + "wide/").text
    assert (page.count("<progress"), "Finished: 1 of 2" in page) == (1, True)
    assert all(words in page for words in ("firewall", "isolation", "hotspot", tournament.code))


def test_only_its_organiser_and_its_players_watch_a_private_tournaments_table(teacher):
    own, other = tables(started(teacher, guests(8)))
    elsewhere = guests(2)
    started(elsewhere[0], elsewhere)
    watchers = (own.seating[0].user, teacher, other.seating[0].user, *elsewhere, None)
    pages = [browser(person).get(own.get_absolute_url()) for person in watchers]
    assert [page.status_code for page in pages] == [200, 200, 200, 404, 404, 404]
    assert [bool(hand_in(page.text)) for page in pages[:3]] == [True, False, False]


def test_an_entrants_other_pages_listen_for_the_call_until_the_end(teacher):
    people = guests(2)
    phone = browser(people[0])
    tournament = set_up(teacher, people, starts_at=timezone.now() + timedelta(days=1))
    assert "calls.js" not in phone.get("/rules/socartes/").text
    phone.get(url(tournament))
    assert "calls.js" in phone.get("/rules/socartes/").text
    assert phone.get("/tournaments/call/").json() == {"wait": 60}
    organising.start_round(tournament.id, teacher, 1)
    [table] = tables(work(tournament))
    assert phone.get("/tournaments/call/").json() == {"table": table.get_absolute_url(), "wait": 4}
    play_out(tournament)
    assert phone.get("/tournaments/call/").json() == {}
    assert "calls.js" not in phone.get("/rules/socartes/").text


def test_players_are_told_of_the_final_and_the_projector_of_who_is_away(teacher):
    tournament = started(teacher, people := guests(8), format="knockout")
    attendance.leave(table_of(tournament, people[-1]).id, people[-1])
    assert browser(teacher).get(url(tournament) + "wide/").text.count('title="Absent"') == 1
    play_round(tournament)
    pages = [browser(person).get(url(tournament)).text for person in people]
    assert sum("you are in the final" in page for page in pages) == 4
    assert sum("ends here for you" in page for page in pages) == 4
    assert "2nd in the final" in browser(teacher).get(url(play_out(tournament))).text


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ({"round_count": 5}, "about 126 min. That is more"),
        ({"round_count": 3, "round_minutes": 10}, "about 38 min. </p>"),
        ({"format": "knockout"}, "With 30 players, this knockout takes 4 rounds: about 102 min."),
    ],
)
def test_the_form_adds_up_the_organisers_own_answers(teacher, answers, words):
    cards = {"size": "express", "collection": Collection.objects.get(key="nature-en").pk}
    page = browser().get("/tournaments/new/socartes/proposals/", cards | answers)
    assert words in " ".join(page.text.split())


def test_the_standings_show_how_each_figure_came_about(teacher):
    tournament = play_out(started(teacher, people := guests(3)))
    page = browser(people[1]).get(url(tournament) + "standings/").text
    own = page.split('class="own" open')[1].split("</details>")[0]
    words = " ".join(re.sub("<[^>]*>|&nbsp;", " ", own[1:]).split())
    assert words.startswith("2 Child 2 Points 6 Opponents’ points 6 Families 2 Round 1 2nd at")
    assert words.count("2nd at table 1 +3 6 +1 Against:") == 2
    assert words.count("Child 1 (12)") == words.count("Child 3 (0)") == 2


def test_only_winners_get_a_diploma(teacher):
    tournament = play_out(started(teacher, people := guests(4)))
    pages = [browser(person).get(url(tournament) + "diplomas/") for person in (teacher, *people)]
    assert [page.text.count('class="diploma"') for page in pages] == [3, 1, 1, 1, 0]
    assert "for coming 2nd of 4" in pages[2].text


def test_names_stay_text_in_pages_and_in_the_spreadsheet(teacher):
    people = [admit_guest(name) for name in ("=1+1", "<i x>", "<i x>")]
    tournament = play_out(started(teacher, people, name='<i x>"\\/é'))
    client = browser(teacher)
    for page in ("", "wide/", "standings/", "rounds/1/", "rounds/1/1/", "desk/", "diplomas/"):
        seen = client.get(url(tournament) + page).text
        assert ("&lt;i x" in seen, "<i x" in seen) == (True, False)
    book = load_workbook(io.BytesIO(client.get(url(tournament) + "results.xlsx").content))
    assert list(book["Standings"].values) == [
        ("Player", "Place", "Points", "Opponents’ points", "Families", "Round 1", "Round 2"),
        ("=1+1", 1, 12, 3, 4, 6, 6),
        ("<i x>", 2, 6, 6, 2, 3, 3),
        ("<i x>\xa02", 3, 0, 9, 0, 0, 0),
    ]
    assert {sheet["A2"].data_type for sheet in book} == {"s"}
    assert book["Rounds"].max_row == 7


def test_a_profile_shows_a_place_and_keeps_a_private_name(teacher):
    play_out(started(teacher, people := guests(2)))
    profile = f"/players/{people[1].handle}/"
    own, others = browser(people[0]).get(profile).text, browser().get(profile).text
    assert ("2nd of 2" in own, "The cup" in own) == (True, True)
    assert ("2nd of 2" in others, "The cup" in others) == (True, False)


def test_my_data_holds_my_tournaments(teacher):
    play_out(started(teacher, people := guests(2)))
    archive = ZipFile(io.BytesIO(browser(people[0]).get("/account/data/").getvalue()))
    [mine] = json.loads(archive.read("tournaments.json"))["entered"]
    assert (mine["name"], mine["place"], len(mine["rounds"])) == ("The cup", 1, 2)


def test_a_page_takes_no_more_queries_in_a_larger_tournament(teacher):
    def queries(count):
        tournament = started(teacher, people := guests(count))
        organising.remove(tournament.id, teacher, entry(tournament, people[1]).pk)
        client = browser(people[0])
        with CaptureQueriesContext(connection) as captured:
            client.get(url(tournament))
        return len(captured)

    assert queries(4) == queries(24)


def test_places_in_english():
    places = map(ordinal, (1, 2, 3, 4, 11, 12, 21, 22, 103, 113))
    assert " ".join(places) == "1st 2nd 3rd 4th 11th 12th 21st 22nd 103rd 113th"
