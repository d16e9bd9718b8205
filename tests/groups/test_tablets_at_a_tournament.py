"""A tournament's players are called to their tables, whoever else has tapped a name since."""

from games.tables.actions import seating
from games.tournaments.actions import organising
from tests.groups.people import tablet, tap
from tests.tables.setting import finish, terms
from tests.tournaments.running import play_round, started, table_of, work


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
