"""A tournament runs itself, whatever happens to its tasks."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from unittest.mock import patch
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.utils import timezone

from games.tables.actions.upkeep import end_table
from games.tables.matches import Match
from games.tables.models import Table
from games.tables.storage.histories import history_of
from games.tournaments.actions import entering, organising, rounds, upkeep
from games.tournaments.models import Placing, Round, Tournament
from tests.accounts.groups.people import registered
from tests.tables import helpers as table_helpers
from tests.tournaments.running import (
    decide,
    entry,
    go_round,
    guests,
    logged,
    meetings,
    now,
    play_out,
    play_round,
    set_up,
    standing,
    started,
    table_of,
    tables,
    time_up,
    work,
)

SOON = timedelta(hours=1)


def sent_by_the_sweep():
    with patch("games.tournaments.actions.upkeep.schedule") as schedule:
        upkeep.sweep()
    return [call.args[0] for call in schedule.call_args_list]


def test_it_runs_from_its_start_time_to_its_podium_with_no_click(teacher):
    people = guests(10)
    tournament = set_up(teacher, people, starts_at=timezone.now() + SOON, final_table=True)
    assert work(tournament).phase == "entering"
    tournament = time_up(tournament)
    assert [table.players for table in tables(tournament)] == [4, 3, 3]
    assert {(table.status, table.clock) for table in tables(tournament)} == {("playing", 60)}
    assert play_round(tournament).phase == "resting"
    tournament = play_out(tournament)
    assert list(tournament.rounds.values_list("final", flat=True)) == [False, False, True]
    assert (tournament.phase, entry(tournament, people[0]).place) == ("finished", 1)
    assert (standing(tournament, people[0]).points, logged(tournament)) == (12, [])


def test_a_knockout_ends_at_one_table(teacher):
    people = guests(13)
    tournament = play_out(started(teacher, people, format="knockout"))
    assert [each.placings.count() for each in tournament.rounds.all()] == [13, 8, 4]
    assert (tournament.round_count, entry(tournament, people[0]).place) == (3, 1)


def test_when_i_say_waits_for_the_organiser(teacher):
    tournament = play_round(started(teacher, guests(4), rest_seconds=None))
    assert (work(tournament).phase, tournament.deadline, sent_by_the_sweep()) == (
        "resting",
        None,
        [],
    )


@pytest.mark.parametrize(
    ("bots", "sizes", "byes"), [("never", [4], 1), ("byes", [3, 3], 0), ("fill", [4, 4], 0)]
)
def test_five_at_soft_poker_means_a_bye_or_a_bot(teacher, bots, sizes, byes):
    tournament = started(teacher, guests(5), game="soft-poker", bots=bots, round_count=1)
    assert [table.players for table in tables(tournament)] == sizes
    assert Placing.objects.filter(meeting=None).count() == byes
    # The bots win their tables, and no prize.
    assert min(play_out(tournament).entries.values_list("place", flat=True)) == 1


def test_a_round_of_three_games_counts_once_by_the_matchs_standing(teacher):
    tournament = started(teacher, guests(4), game="soft-poker", match_length=3, round_count=1)
    for _game in range(3):
        assert not work(tournament).entries.exclude(place=None).exists()
        last = table_helpers.finish(tables(tournament)[0])
        while table_helpers.now(last).interlude:
            assert work(tournament).phase == "playing"  # its last scene is still being read
            table_helpers.run_out(last)
    match = Match.up_to(table_helpers.now(last)).standing()
    work(tournament)
    for seat in last.seating:
        placing = entry(tournament, seat.user).placings.get()
        assert (placing.place, placing.score) == (
            match.places[seat.number],
            match.scores[seat.number],
        )


def test_at_the_time_limit_each_game_is_ranked_as_it_stands(teacher):
    tournament = started(teacher, guests(8), round_minutes=5)
    before = [go_round(table) for table in tables(tournament)]
    assert {table.stops_at for table in before} == {tournament.deadline}
    assert time_up(tournament).phase == "resting"
    for meeting, table in zip(meetings(tournament), before, strict=True):
        places = history_of(table).game.standing().places
        assert tuple(placing.place for placing in meeting.placings.all()) == places
        assert table_helpers.now(table).version == table.version  # no bot finished it
    assert logged(tournament) == ["started", "timed_out"]


def test_the_time_limit_ends_a_match_between_two_games_too(teacher):
    tournament = started(teacher, guests(3), game="soft-poker", match_length=3, round_minutes=5)
    first = table_helpers.run_out(table_helpers.finish(tables(tournament)[0]))
    assert first.interlude == "standings"
    assert time_up(tournament).phase == "resting"
    assert [placing.place for placing in meetings(tournament)[0].placings.all()] == (
        first.result.places
    )
    assert Table.objects.count() == 1


def test_tables_stopped_after_different_numbers_of_games_have_the_same_chips_in_all(teacher):
    fields = {"game": "soft-poker", "match_length": 3, "round_minutes": 5, "table_size": 3}
    tournament = started(teacher, guests(6), **fields)
    first = table_helpers.finish(tables(tournament)[0])
    table_helpers.run_out(table_helpers.run_out(first))  # so that its second game is just dealt
    time_up(tournament)
    chips = [[placing.score for placing in m.placings.all()] for m in meetings(tournament)]
    assert chips == [[score + 40 for score in first.result.scores], [60, 60, 60]]
    assert [table.status for table in tables(tournament)] == ["abandoned", "finished"]


def test_a_knockout_that_stops_short_is_won_by_whoever_is_left(teacher):
    tournament = play_round(started(teacher, people := guests(4), format="knockout", table_size=2))
    removed = table_of(tournament, people[0])
    for seat in removed.seating:
        organising.remove(tournament.id, teacher, entry(tournament, seat.user).pk)
    winner = next(person for person in people if not removed.seat_of(person))
    assert time_up(tournament).entries.get(place=1).people == [winner]


def test_a_table_that_an_administrator_closes_holds_nothing_up(teacher):
    tournament = started(teacher, people := guests(4))
    end_table(tables(tournament)[0].id, registered("Root", is_superuser=True))
    assert (work(tournament).phase, standing(tournament, people[0]).points) == ("resting", 3)


def test_too_few_entrants_cancel_it(teacher):
    tournament = set_up(teacher, guests(2), game="soft-poker", starts_at=timezone.now() + SOON)
    assert (time_up(tournament).phase, logged(tournament)) == ("cancelled", ["too_few"])


def test_too_few_after_a_round_end_it_on_the_standings(teacher):
    tournament = play_round(started(teacher, people := guests(2)))
    entering.withdraw(tournament.id, people[1])
    assert (time_up(tournament).phase, entry(tournament, people[0]).place) == ("finished", 1)


def test_one_that_nobody_came_to_has_no_podium(teacher):
    tournament = started(teacher, guests(4))
    table_helpers.later(tables(tournament)[0], seconds=31)
    assert play_out(tournament).phase == "cancelled"


def test_a_start_that_passed_while_the_server_was_down_leaves_time_to_return(teacher):
    tournament = set_up(teacher, guests(4), starts_at=timezone.now() + SOON)
    tournament = time_up(tournament, ago=timedelta(hours=3))
    assert (tournament.phase, tournament.deadline > timezone.now()) == ("entering", True)
    assert time_up(tournament).phase == "playing"


def test_tasks_delivered_many_times_at_once_pair_once_and_count_once(teacher):
    def all_at_once():
        def deliver(_number):
            try:
                upkeep.advance(tournament.id)
            finally:
                connection.close()

        with ThreadPoolExecutor(6) as pool:
            list(pool.map(deliver, range(6)))

    tournament = set_up(teacher, people := guests(12))
    organising.start_round(tournament.id, teacher, 1)
    all_at_once()
    assert (Round.objects.count(), Table.objects.count()) == (1, 3)
    for table in tables(tournament):
        decide(table)
    all_at_once()
    assert sum(standing(tournament, person).points for person in people) == 36
    assert (now(tournament).phase, Round.objects.count()) == ("resting", 1)


@pytest.mark.parametrize("surviving", range(7))
def test_the_sweep_finishes_whatever_a_crash_cut_short(teacher, surviving):
    """The process dies just before one of the commits that open a round and end it."""
    commits = iter(range(surviving))

    def dying(tournament):
        changed = step(tournament)
        if changed and next(commits, None) is None:
            raise SystemExit
        return changed

    def live_through():
        with patch.object(upkeep, "_step", dying), patch.object(rounds, "TABLES_AT_ONCE", 1):
            try:
                work(tournament)
            except SystemExit:
                assert sent_by_the_sweep() == [tournament.id]
                return False
        return True

    step, tournament = upkeep._step, set_up(teacher, people := guests(8))
    organising.start_round(tournament.id, teacher, 1)
    whole = live_through()
    for table in tables(work(tournament)):
        decide(table)
    assert (whole & live_through()) == (surviving == 6)
    assert (work(tournament).phase, Table.objects.count()) == ("resting", 2)
    assert sum(standing(tournament, person).points for person in people) == 24


def test_a_game_wakes_its_tournament_once_its_last_scene_is_read(teacher):
    tournament = started(teacher, guests(3), game="soft-poker")
    with patch("games.tournaments.listeners.schedule") as schedule:
        table = table_helpers.finish(tables(tournament)[0])
        assert (sent_by_the_sweep(), schedule.called) == ([], False)
        table_helpers.run_out(table)
    schedule.assert_called_once_with(tournament.id)


def test_a_round_that_was_being_stopped_at_a_crash_is_stopped_whole_and_no_other(teacher):
    tournament = started(teacher, guests(12))
    with patch.object(rounds, "TABLES_AT_ONCE", 1):
        organising.stop_round(tournament.id, teacher, 1)
        assert sum(table.status == "playing" for table in tables(tournament)) == 2
        assert work(tournament).phase == "resting"
    assert {table.status for table in tables(time_up(tournament))} == {"playing"}


def test_a_weekly_one_keeps_its_code_and_its_hour_when_the_clocks_change(teacher):
    paris = ZoneInfo("Europe/Paris")
    tournament = started(teacher, guests(2), round_count=1, repeats="weekly", time_zone=paris.key)
    Tournament.objects.update(starts_at=datetime(2027, 3, 25, 14, tzinfo=paris))
    with patch("django.utils.timezone.now", lambda: datetime(2027, 3, 25, 14, tzinfo=UTC)):
        following = play_round(tournament).following
    assert following.starts_at == following.deadline == datetime(2027, 4, 1, 12, tzinfo=UTC)
    assert (following.code, following.deck, following.entries.count()) == (
        tournament.code,
        tournament.deck,
        0,
    )


def test_it_stops_repeating_after_ten_empty_weeks_or_when_cancelled(teacher):
    set_up(teacher, repeats="weekly", starts_at=timezone.now() + SOON)
    while tournament := Tournament.objects.live().first():
        time_up(tournament)
    assert Tournament.objects.count() == 10
    organising.cancel(
        set_up(teacher, repeats="weekly", starts_at=timezone.now() + SOON).id, teacher
    )
    assert not Tournament.objects.live().exists()


def test_a_forgotten_one_is_called_off(teacher):
    forgotten, planned = set_up(teacher), set_up(teacher, starts_at=timezone.now() + SOON)
    Tournament.objects.update(changed_at=timezone.now() - timedelta(days=31))
    upkeep.sweep()
    assert (now(forgotten).phase, now(planned).phase) == ("cancelled", "entering")


def test_a_code_that_is_taken_is_drawn_again(teacher):
    taken = set_up(teacher).code
    with patch("accounts.codes.random_code", side_effect=[taken, taken, "BBBBBB"]):
        assert set_up(teacher).code == "BBBBBB"
