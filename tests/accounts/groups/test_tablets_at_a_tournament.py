"""A tournament's players are called to their tables, whoever else has tapped a name since."""

from games.tables.actions import seating
from games.tournaments.actions import entering, organising
from games.tournaments.actions.entering import entry_of
from tests.accounts.groups.people import tablet, tap
from tests.tables.helpers import finish, now, run_out, terms
from tests.tournaments.running import play_round, set_up, started, table_of, work


def test_an_entrant_who_taps_their_name_again_is_called_from_any_page(cm1, teacher, pupils):
    ines, malo, noe, _jade = pupils
    play_round(started(teacher, [malo, noe], group=cm1))
    client = tablet(cm1, teacher, ines)
    assert "calls.js" not in client.get("/rules/socartes/").text
    tap(client, noe)
    assert "calls.js" in client.get("/rules/socartes/").text


def test_an_entrant_is_still_called_when_a_classmate_joins_them(cm1, teacher, pupils):
    ines, malo, noe, _jade = pupils
    tournament = play_round(started(teacher, [malo, noe], group=cm1))
    own_game = seating.set_table(ines, "socartes", terms(1, bots=["easy"]))
    seating.say_ready(own_game.id, ines, terms=0)
    finish(own_game)
    client = tablet(cm1, teacher, ines, noe)
    organising.start_round(tournament.id, teacher, 2)
    table = table_of(work(tournament), noe)
    assert client.get("/tournaments/call/").json()["table"] == table.get_absolute_url()


def test_a_game_goes_to_those_at_the_tablet_and_its_points_to_the_entry(cm1, teacher, pupils):
    ines, malo, noe, jade = pupils
    tournament = set_up(teacher, [jade], group=cm1, match_length=2)
    client = tablet(cm1, teacher, ines, malo)
    client.post(f"/tournaments/join/{tournament.code}/")
    organising.start_round(tournament.id, teacher, 1)
    first = table_of(work(tournament), ines)
    tap(client, ines, noe)
    second = run_out(finish(first)).rematch
    finish(second)
    organising.start_round(work(tournament).id, teacher, 2)
    third = table_of(work(tournament), ines)
    teams = [table.seat_of(ines).people for table in (first, second, third)]
    assert teams == [[ines, malo], [ines, noe], [ines, noe]]
    assert entry_of(tournament, ines).people == [ines, malo]
    entering.withdraw(tournament.id, malo)  # for the whole team
    assert now(third).seat_of(ines).replaced


def test_a_classmate_stands_in_for_one_team_at_a_time(cm1, teacher, pupils):
    ines, malo, noe, _jade = pupils
    tournament = play_round(started(teacher, [ines, malo], group=cm1))
    for entrant in (ines, malo):
        tablet(cm1, teacher, entrant, noe)
    organising.start_round(tournament.id, teacher, 2)
    table = table_of(work(tournament), ines)
    assert [table.seat_of(person).people for person in (ines, malo)] == [[ines], [malo, noe]]
