"""A podium follows from play, and every page and file says how."""

import io
import re
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from openpyxl import load_workbook

from games.tables.actions.changes import locked
from games.tables.actions.playing import finish_as_it_stands
from games.tables.models import Result
from games.tables.refusals import Refusal, Stale
from games.tournaments.actions import entering, organising, rounds
from games.tournaments.models import Entry, Round, Tournament
from games.tournaments.pages.snapshots import Snapshot
from tests.accounts.groups.people import browser
from tests.tables import helpers as table_helpers
from tests.tournaments.running import (
    away,
    decide,
    entry,
    guests,
    logged,
    meetings,
    now,
    play_out,
    play_round,
    seated,
    standing,
    started,
    table_of,
    tables,
    time_up,
    url,
    work,
)


def words(person, tournament, page=""):
    text = browser(person).get(url(tournament) + page).text
    return " ".join(re.sub("<[^>]*>|&nbsp;", " ", text).split())


def names_in(page, start, end):
    return re.findall("<bdi>(.*?)</bdi>", page.split(start)[1].split(end)[0])


def sheet_of(person, tournament):
    book = browser(person).get(url(tournament) + "results.xlsx").content
    return list(load_workbook(io.BytesIO(book))["Standings"].values)[1:]


def the_order(teacher, tournament):
    """Of those who have a place. It fails unless every page, file and profile agrees."""
    client = browser(teacher)
    live, wide, sums, diplomas = (
        client.get(url(tournament) + page).text for page in ("", "wide/", "standings/", "diplomas/")
    )
    sheet = sheet_of(teacher, tournament)
    order = [row[0] for row in sheet]
    assert names_in(live, 'class="ladder', "</ol>") == order
    assert names_in(wide, 'class="ladder', "</ol>") == order
    assert re.findall(r"<summary class=\"line.*?<bdi>(.*?)</bdi>", sums, re.S) == order
    winners = [name for name, place, *_ in sheet if place and place <= 3]
    assert names_in(live, 'class="podium', "</ol>") == winners
    assert re.findall("laureate-name.*?<bdi>(.*?)</bdi>", diplomas) == winners
    stored = tournament.entries.values_list("players__person__display_name", "place")
    assert dict(stored) == {name: place for name, place, *_ in sheet}
    return [int(name.split()[1]) for name, place, *_ in sheet if place]


def correct(teacher, tournament, round, table, places, **others):
    """`places` are by person, and the other answers stay as the form offers them."""
    answers = {}
    for placing in tournament.rounds.get(number=round).meetings.get(number=table).placings.all():
        place = places.get(placing.entry.people[0], placing.place)
        answers |= {f"place_{placing.seat}": place, f"score_{placing.seat}": placing.score}
    address = f"{url(tournament)}rounds/{round}/{table}/"
    return browser(teacher).post(address, answers | others, follow=True).text


@pytest.mark.parametrize("moves", [0, 1])
@pytest.mark.parametrize(
    "fields", [{}, {"game": "soft-poker", "match_length": 3, "by_score": True}]
)
def test_a_table_at_which_not_everyone_has_had_a_turn_is_level(teacher, fields, moves):
    tournament = started(teacher, people := guests(7), **fields)
    for table in tables(tournament) * moves:
        assert table_helpers.run_out(table).version > table.version
    organising.stop_round(tournament.id, teacher, 1)
    rows = [standing(work(tournament), person) for person in people]
    assert len({(row.place, row.points, row.score) for row in rows}) == 1
    assert (rows[0].place, rows[0].points) == (1, 3)


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize(("counted", "points"), [(2, 12), (1, 6)])
def test_ending_during_a_round_counts_it_or_not(teacher, counted, points, paused):
    tournament = time_up(play_round(started(teacher, people := guests(12), round_count=5)))
    assert "Does the round being played count?" in words(teacher, tournament)
    decide(own := table_of(tournament, people[0]))
    games = tables(work(tournament))
    if paused:
        organising.pause(tournament.id, teacher)
    with patch.object(rounds, "TABLES_AT_ONCE", 1):
        for _double_tap in range(2):
            browser(teacher).post(url(tournament) + "end/", {"counted": counted})
        tournament = work(tournament)
    assert (tournament.phase, tournament.rounds.count()) == ("finished", counted)
    assert (standing(tournament, people[0]).points, the_order(teacher, tournament)[0]) == (
        points,
        1,
    )
    assert not any(table_helpers.now(table).is_under_way for table in games)
    assert Result.objects.filter(table=own).exists()
    assert logged(tournament).count("ended") + logged(tournament).count("voided") == 1
    assert ("round 2, which does not count" in words(people[0], tournament)) == (counted == 1)
    for table in games:
        assert browser(table.seating[0].user).get(table.get_absolute_url()).status_code == 200


def test_the_button_that_ends_it_does_what_it_said_when_it_was_drawn(teacher):
    tournament = time_up(play_round(started(teacher, guests(4), round_count=5)))
    play_round(tournament)
    with pytest.raises(Stale, match="has ended meanwhile"):
        organising.end_early(tournament.id, teacher, 1)
    read_just_before = time_up(tournament)  # the countdown beats the tap
    organising.end_early(tournament.id, teacher, 2)
    assert (now(tournament).phase, now(tournament).round_number) == ("finished", 2)
    assert Snapshot(read_just_before).tournament.phase == "finished"


def test_without_its_only_round_there_is_no_podium_and_a_series_goes_on(teacher):
    tournament = started(teacher, guests(4), repeats="weekly")
    organising.end_early(tournament.id, teacher, 0)
    assert (now(tournament).phase, now(tournament).following.phase) == ("cancelled", "entering")
    assert "round 1, which does not count" in words(teacher, tournament)


def test_an_absence_from_a_round_that_does_not_count_costs_nothing(teacher):
    tournament = time_up(play_round(started(teacher, people := guests(16), format="knockout")))
    decide(away(table_of(tournament, people[0]), people[0]))
    organising.end_early(work(tournament).id, teacher, 1)
    assert entry(tournament, people[0]).place == 1


@pytest.mark.parametrize(
    "fields", [{"format": "knockout"}, {"round_count": 1, "final_table": True}]
)
def test_lots_are_drawn_in_sight_of_all_and_the_next_round_follows_them(teacher, fields):
    tournament = started(teacher, people := guests(8), **fields)
    organising.stop_round(tournament.id, teacher, 1)
    work(tournament)
    chosen = {p for p in people if "the draw chose you" in words(p, tournament)}
    for person in set(people) - chosen:
        assert "the draw did not choose you" in words(person, tournament)
    for page in ("", "wide/", "rounds/1/"):
        shown = browser(teacher).get(url(tournament) + page).text
        drawn = re.findall('class="set">.*?<bdi>(.*?)</bdi>', shown)
        assert sorted(drawn) == sorted(person.display_name for person in chosen)
    assert (len(chosen), seated(time_up(tournament))) == (4, chosen)
    play_out(tournament)
    assert "Lots were drawn after round 1. Through: Child" in words(teacher, tournament, "log/")
    assert "Drawn by lot" in words(teacher, tournament, "rounds/1/")
    assert [row[-1][:10] for row in sheet_of(teacher, tournament)[4:]] == ["Out by lot"] * 4


def test_ranked_by_chips_whoever_wins_the_final_wins_and_can_be_corrected(teacher):
    fields = {"game": "soft-poker", "by_score": True, "final_table": True, "round_count": 1}
    tournament = time_up(play_round(started(teacher, people := guests(4), **fields)))
    decide(final := tables(tournament)[0])
    chips = [
        10 * (1 + people.index(seat.user)) for seat in final.seating
    ]  # the winner's are fewest
    Result.objects.filter(table=final).update(scores=chips)
    assert the_order(teacher, work(tournament)) == [1, 2, 3, 4]
    assert "Child 1 1st in the final" in words(teacher, tournament, "wide/")
    assert "Child 1 +3 Child 2 +2" in words(teacher, tournament, "rounds/1/")  # chips, not points
    assert sheet_of(teacher, tournament)[0][5:] == (3, "1st", "1st in the final")
    correct(teacher, tournament, 2, 1, {people[0]: 3, people[2]: 1})
    assert the_order(teacher, tournament) == [3, 2, 1, 4]


def test_every_page_shows_the_figure_that_broke_a_tie(teacher):
    tournament = started(teacher, guests(4), round_count=1, table_size=2)
    play_round(tournament)
    winner = meetings(tournament)[1].placings.get(place=1)
    correct(teacher, tournament, 1, 2, {}, **{f"score_{winner.seat}": 4})
    name = winner.entry.people[0].display_name
    for page in ("", "wide/", "standings/"):
        assert f"1 {name} Families 4" in words(teacher, tournament, page)
    assert "Equal totals go by: families" in words(teacher, tournament, "wide/")
    assert sheet_of(teacher, tournament)[0][-1] == "Families 4"


def test_a_disqualification_takes_a_place_away_until_it_is_lifted(teacher):
    tournament = play_round(started(teacher, people := guests(4)))
    own, client = entry(tournament, people[0]).pk, browser(teacher)
    organising.remove(tournament.id, teacher, own)
    organising.end_early(tournament.id, teacher)
    assert the_order(teacher, tournament) == [1, 2, 3, 4]  # withdrawn, say for the dentist

    assert (
        browser(people[1]).post(url(tournament) + "disqualify/", {"entry": own}).status_code == 403
    )
    assert "Disqualify Child 1" in words(teacher, tournament, "desk/")
    for _double_tap in range(2):
        client.post(url(tournament) + "disqualify/", {"entry": own})
    assert the_order(teacher, tournament) == [2, 3, 4]
    assert "for coming 1st of 3" in words(people[1], tournament, "diplomas/")
    assert "has disqualified you" in words(people[0], tournament)
    assert words(people[1], tournament, "log/").count("Durand disqualified Child 1.") == 1
    assert browser(people[0]).get(url(tournament) + "diplomas/").status_code == 404
    assert "The cup" not in browser(teacher).get(f"/players/{people[0].handle}/").text

    client.post(url(tournament) + "disqualify/", {"lift": own})
    assert the_order(teacher, tournament) == [1, 2, 3, 4]


def test_someone_disqualified_during_a_game_plays_no_more(teacher):
    tournament = started(teacher, people := guests(4))
    own = entry(tournament, people[0]).pk
    organising.disqualify(tournament.id, teacher, own)
    assert tables(tournament)[0].seat_of(people[0]).played_by_bot
    with pytest.raises(Refusal, match="organiser"):
        entering.stay_in(tournament.id, people[0])
    with pytest.raises(Refusal, match="disqualified"):
        organising.admit(tournament.id, teacher, own)
    assert seated(time_up(play_round(tournament))) == set(people[1:])


@pytest.mark.parametrize("next_round_begun", [False, True])
@pytest.mark.parametrize("still_last", [False, True])
def test_an_absence_that_is_corrected_costs_no_further_round(teacher, still_last, next_round_begun):
    tournament = started(teacher, people := guests(4), round_count=3)
    seat = away(tables(tournament)[0], people[0]).seat_of(people[0]).number
    play_round(tournament)
    if next_round_begun:
        time_up(tournament)
    assert "Child 1 misses the next round" in correct(teacher, tournament, 1, 1, {people[2]: 1})
    if still_last:
        page = correct(teacher, tournament, 1, 1, {}, **{f"present_{seat}": "on"})
    else:
        page = correct(teacher, tournament, 1, 1, {people[0]: 1})
    assert "Child 1 plays the next round." in page
    assert "Durand noted that Child 1 did play round 1." in words(people[1], tournament, "log/")
    if next_round_begun:
        play_round(tournament)
    assert seated(time_up(tournament)) == set(people)


def test_a_correction_brings_back_nobody_who_chose_to_leave(teacher):
    tournament = started(teacher, people := guests(4))
    entering.withdraw(tournament.id, people[0])
    page = correct(teacher, play_round(tournament), 1, 1, {people[0]: 1})
    assert "Child 1 misses the next round" in page
    assert seated(time_up(tournament)) == set(people[1:])


def test_starting_early_dates_the_diplomas_and_leaves_the_series_its_day(teacher):
    planned = timezone.now() + timedelta(days=3)
    tournament = play_out(started(teacher, guests(2), starts_at=planned, repeats="weekly"))
    assert tournament.created_at < tournament.starts_at < timezone.now()
    page = browser(teacher).get(url(tournament) + "diplomas/").text
    assert f'datetime="{tournament.starts_at.isoformat()}"' in page
    assert tournament.following.starts_at == planned + timedelta(weeks=1)


def test_places_that_were_announced_under_older_rules_stay_until_a_correction(teacher):
    tournament = started(teacher, people := guests(3), round_count=1)
    decide(tables(tournament)[0])
    with patch.object(rounds, "award_places"):
        work(tournament)
    for person, place in zip(people, (3, 1, 2), strict=True):
        Entry.objects.filter(players__person=person).update(place=place)
    assert the_order(teacher, tournament) == [2, 3, 1]
    assert "those announced at the end" in words(teacher, tournament)
    correct(teacher, tournament, 1, 1, {people[1]: 3, people[2]: 2})
    assert the_order(teacher, tournament) == [1, 3, 2]
    assert "those announced at the end" not in words(teacher, tournament)


def order_on_the_last_screen(teacher, tournament):
    page = browser(teacher).get(tables(tournament)[0].get_absolute_url()).text
    order = names_in(page, 'class="standings"', "</table>")
    assert f"{order[0]} wins the match!" in page
    return [int(name.split()[1]) for name in order]


def two_games(teacher, people):
    """Each is won by the earlier entrant. The second's result is not counted yet."""
    tournament = started(teacher, people, round_count=1, match_length=2)
    for _ in range(2):
        with locked(tables(tournament)[0].id) as table:
            finish_as_it_stands(table)
        places = [people.index(seat.user) + 1 for seat in table.seating]
        Result.objects.filter(table=table).update(places=places, official_places=places)
        table_helpers.run_out(table)
    return tournament


def upgrade_from(migration):
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    try:
        MigrationExecutor(connection).migrate([("tournaments", migration)])
    finally:
        MigrationExecutor(connection).migrate(latest)


@pytest.mark.parametrize("before_the_upgrade", [False, True])
def test_a_corrected_match_has_the_same_order_on_its_last_screen(
    transactional_db, teacher, before_the_upgrade
):
    tournament = work(two_games(teacher, people := guests(3)))
    address = tables(tournament)[0].get_absolute_url()
    assert order_on_the_last_screen(teacher, tournament) == [1, 2, 3]
    assert "the organiser may correct" not in browser(teacher).get(address).text
    correct(teacher, tournament, 1, 1, {people[0]: 3, people[1]: 1, people[2]: 2})
    if before_the_upgrade:
        Result.objects.update(match_places=None)
        upgrade_from("0003_podiums")
    assert order_on_the_last_screen(teacher, tournament) == [2, 3, 1]
    assert the_order(teacher, tournament) == [2, 3, 1]
    assert "the organiser may correct" in browser(teacher).get(address).text


def test_whoever_is_absent_from_the_end_of_a_match_is_last_on_its_last_screen(teacher):
    tournament = two_games(teacher, people := guests(3))
    tables(tournament)[0].seats.filter(user=people[0]).update(forfeited=True)
    assert [standing(work(tournament), person).place for person in people] == [3, 1, 2]
    assert order_on_the_last_screen(teacher, tournament) == [2, 3, 1]


def test_a_match_stopped_in_its_first_game_is_corrected_as_one_game(teacher):
    tournament = started(teacher, people := guests(3), round_count=1, match_length=2)
    organising.stop_round(tournament.id, teacher, 1)
    correct(teacher, work(tournament), 1, 1, {people[0]: 3, people[1]: 1, people[2]: 2})
    page = browser(teacher).get(tables(tournament)[0].get_absolute_url()).text
    assert names_in(page, "roster ranking", "</ol>") == ["Child 2", "Child 3", "Child 1"]


def test_a_game_that_an_earlier_release_ranked_by_its_deal_is_not_called_level(teacher):
    tournament = started(teacher, guests(3))
    decide(table := tables(tournament)[0])
    assert "are level" not in browser(teacher).get(table.get_absolute_url()).text


@pytest.mark.slow
def test_an_upgrade_dates_early_starts_and_seeds_only_the_lots_to_come(teacher):
    planned = timezone.now() + timedelta(days=3)
    over = play_out(started(teacher, guests(4), starts_at=planned))
    running = started(teacher, guests(4))
    Tournament.objects.filter(pk=over.pk).update(starts_at=planned)
    upgrade_from("0002_changed_terms")
    assert (now(over).starts_at, now(over).planned_at) == (over.log.first().at, planned)
    assert [one.tournament for one in Round.objects.exclude(seed=None)] == [running]
    assert the_order(teacher, over) == [1, 2, 3, 4]


def test_a_correction_takes_no_score_below_zero(teacher):
    tournament = play_round(started(teacher, guests(2)))
    answers = {"place_0": 1, "place_1": 2, "score_0": -5, "score_1": 0}
    answer = browser(teacher).post(url(tournament) + "rounds/1/1/", answers)
    assert "greater than or equal to 0" in answer.text
