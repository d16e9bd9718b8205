"""What an organiser may do, and the log of it."""

from datetime import timedelta

import pytest
from django.db.models import F

from accounts.groups.actions import create_group
from accounts.groups.pupils import create_pupils
from games.stats.actions.upkeep import count_game
from games.tables.actions import attendance
from games.tables.actions.managing import call_for
from games.tables.models import Move, Table
from games.tables.refusals import Forbidden, Refusal, Stale
from games.tournaments.actions import entering, organising
from games.tournaments.models import Tournament
from tests.accounts.groups.people import browser, registered
from tests.tables import helpers as table_helpers
from tests.tournaments.running import (
    entry,
    guests,
    logged,
    meetings,
    now,
    play_out,
    play_round,
    set_up,
    standing,
    started,
    tables,
    time_up,
    url,
    work,
)


def log_seen_by(person, tournament):
    return browser(person).get(url(tournament) + "log/").text


def test_a_pause_freezes_every_table_and_the_time_limit(teacher):
    tournament = started(teacher, people := guests(8), round_minutes=5)
    organising.pause(tournament.id, teacher)
    for table in tables(tournament):
        with pytest.raises(Refusal, match="paused"):
            table_helpers.ask(table, table.seating[0].user, "A1", 1)
        table = table_helpers.later(
            table_helpers.run_out(table), minutes=20
        )  # and every phone sleeps
        assert (table.version, table.status, table.deadline) == (1, "playing", None)
    Tournament.objects.update(paused_at=F("paused_at") - timedelta(minutes=20))
    assert time_up(tournament, ago=timedelta(minutes=15)).phase == "playing"

    organising.resume(tournament.id, teacher)
    left = now(tournament).deadline - now(tournament).changed_at
    assert round(left / timedelta(minutes=1)) == 5
    for table in tables(tournament):
        table = table_helpers.later(table, seconds=5)
        assert not any(seat.played_by_bot for seat in table.seating)
        assert (table.stops_at, table_helpers.run_out(table).version) == (
            now(tournament).deadline,
            2,
        )
    page = log_seen_by(people[0], tournament)
    assert "Durand paused the tournament." in page
    assert "Durand resumed the tournament." in page


def test_a_pause_holds_a_match_between_two_games_and_a_countdown(teacher):
    tournament = started(teacher, guests(3), game="soft-poker", match_length=2)
    first = table_helpers.run_out(table_helpers.finish(tables(tournament)[0]))
    organising.pause(tournament.id, teacher)
    assert table_helpers.run_out(first).interlude == "standings"
    organising.resume(tournament.id, teacher)
    table_helpers.run_out(first)
    assert tables(tournament)[0].match_game == 2
    organising.pause(play_round(tournament).id, teacher)
    assert time_up(tournament).phase == "resting"


def test_a_round_starts_early_once(teacher):
    tournament = play_round(started(teacher, people := guests(4), round_count=3))
    organising.start_round(tournament.id, teacher, 2)
    organising.start_round(tournament.id, teacher, 2)
    play_round(work(tournament))
    with pytest.raises(Stale):
        organising.start_round(tournament.id, teacher, 2)
    assert log_seen_by(people[0], tournament).count("Durand started round 2.") == 1


def test_starting_with_too_few_is_refused_and_nothing_is_lost(teacher):
    tournament = set_up(teacher, guests(2), game="soft-poker")
    page = browser(teacher).post(url(tournament) + "start/", {"round": 1}, follow=True)
    assert "It takes at least 3 players to start." in page.text
    assert work(tournament).phase == "entering"


def test_a_withdrawn_player_is_out_until_the_organiser_puts_them_back(teacher):
    tournament = started(teacher, people := guests(4))
    table, own = tables(tournament)[0], entry(tournament, people[0])
    organising.remove(tournament.id, teacher, own.pk)
    table_helpers.later(table, seconds=31)
    attendance.check_in(table.id, people[0])
    for attempt in (
        lambda: attendance.take_seat_back(table.id, people[0]),
        lambda: entering.stay_in(tournament.id, people[0]),
    ):
        with pytest.raises(Refusal, match="organiser"):
            attempt()
    entering.withdraw(tournament.id, people[0])
    entering.enter(tournament.id, people[0])
    assert entry(tournament, people[0]).state == "removed"
    assert table_helpers.now(table).seat_of(people[0]).played_by_bot

    organising.admit(tournament.id, teacher, own.pk)
    assert call_for(people[0]) == table.get_absolute_url()
    attendance.check_in(table.id, people[0])
    assert not table_helpers.now(table).seat_of(people[0]).played_by_bot
    page = log_seen_by(people[1], tournament)
    assert "Durand withdrew Child 1." in page
    assert "Durand added Child 1." in page


def test_only_ones_own_people_can_be_added_unasked(teacher):
    cm1 = create_group(teacher, "CM1", closed=True)
    [ines] = create_pupils(cm1, teacher, ["Inès"])
    tournament, open_one = set_up(teacher, group=cm1), set_up(teacher)
    organising.add_player(tournament.id, teacher, ines.handle)
    assert (entry(tournament, ines).state, logged(tournament)) == ("in", ["added"])
    for person in (ines, registered("Victor")):
        with pytest.raises(Refusal):
            organising.add_player(open_one.id, teacher, person.handle)
    assert ines.handle not in browser(teacher).get(url(open_one) + "desk/").text


def test_a_stuck_table_is_settled_even_if_its_log_is_broken(teacher):
    tournament = started(teacher, people := guests(8))
    broken = tables(tournament)[0]
    Move.objects.create(table=broken, number=1, entry={"type": "?"}, chosen_by="bot")
    Table.objects.filter(pk=broken.pk).update(version=2)
    assert browser(teacher).get(url(tournament)).status_code == 200
    organising.settle(tournament.id, teacher, 1, 1)
    assert [meeting.done for meeting in meetings(tournament)] == [True, False]
    organising.settle(tournament.id, teacher, 1, 2)
    assert work(tournament).phase == "resting"
    assert "Durand stopped table 2 of round 1." in log_seen_by(people[0], tournament)


def test_a_correction_reaches_the_podium_the_stats_and_the_log(teacher):
    tournament = started(teacher, people := guests(3), round_count=1)
    [table] = tables(tournament)
    for person in people:
        attendance.check_in(table.id, person)
    play_out(tournament)
    count_game(table.id)
    answers = {}
    for seat in table.seating:
        place = {people[0]: 3, people[1]: 3, people[2]: 2}[seat.user]
        answers |= {f"place_{seat.number}": place, f"score_{seat.number}": 4 - place}
    browser(teacher).post(url(tournament) + "rounds/1/1/", answers)
    assert [standing(tournament, person).points for person in people] == [1.5, 1.5, 6]
    assert [entry(tournament, person).place for person in people] == [2, 2, 1]
    count_game(table.id)
    assert [person.credits.get().place for person in people] == [2, 2, 1]
    log = log_seen_by(people[0], tournament).replace("\xa0", " ")
    assert "Before: 1. Child 1 (2), 2. Child 2 (1), 3. Child 3 (0). Now: 1. Child 3 (2), 2." in log


def test_when_the_bell_rings_it_can_end_on_a_podium(teacher):
    tournament = started(teacher, people := guests(4), round_count=5)
    with pytest.raises(Refusal, match="whether it counts"):
        organising.end_early(tournament.id, teacher)
    organising.stop_round(tournament.id, teacher, 1)
    organising.end_early(work(tournament).id, teacher)
    assert now(tournament).phase == "finished"
    assert entry(tournament, people[0]).place


def test_cancelling_closes_every_table_with_no_result(teacher):
    tournament = started(teacher, people := guests(8))
    organising.pause(tournament.id, teacher)
    organising.cancel(tournament.id, teacher)
    assert {table.status for table in tables(tournament)} == {"abandoned"}
    assert "Durand cancelled the tournament." in browser(people[0]).get(url(tournament)).text
    assert (work(tournament).phase, call_for(people[0])) == ("cancelled", "")


def test_a_groups_other_leader_runs_it_too_and_an_administrator_only_cancels(teacher, admin_client):
    club, colleague = create_group(teacher, "Club", closed=False), registered("Martin")
    member = club.memberships.create(person=colleague)
    tournament = started(teacher, [teacher, colleague], group=club)
    with pytest.raises(Forbidden):
        organising.pause(tournament.id, colleague)
    with pytest.raises(Forbidden):
        set_up(colleague, group=club)
    member.leads = True
    member.save()
    organising.pause(tournament.id, colleague)
    panel = "/admin/tournaments/tournament/"
    assert "The cup" in admin_client.get(f"{panel}{tournament.pk}/change/").text
    admin_client.post(panel, {"action": "call_off", "_selected_action": tournament.pk})
    assert logged(tournament) == ["started", "paused", "cancelled"]
