import re

import pytest

from games.registry import GAMES
from games.tables import timing
from games.tables.actions import attendance, managing, next_games
from games.tables.actions.changes import locked
from games.tables.actions.playing import finish_as_it_stands, is_due
from games.tables.actions.upkeep import advance
from games.tables.bots import LADDER, usual_level
from games.tables.models import Result, Seat, Table
from games.tables.players import LEVEL_NAMES
from games.tables.refusals import Refusal
from tests.tables.helpers import ask, later, now, playing, poker, run_out


def ended(table, places):
    with locked(table.id) as table:
        finish_as_it_stands(table)
    Result.objects.filter(table=table).update(places=places, official_places=places)
    return now(table)


def test_every_game_has_every_level_and_each_has_a_name():
    for game in GAMES.values():
        assert list(game.bots) == list(LEVEL_NAMES) == [*LADDER, "random"]


def test_a_newcomer_meets_easy_bots_and_then_those_last_chosen(client, lea):
    def quick_level(game):
        return Table.objects.get(pk=client.post(f"/play/{game}/").url.split("/")[2]).bots_level

    client.force_login(lea)
    assert re.search(r'value="easy"[^>]*checked', client.get("/new/socartes/").text)
    assert quick_level("socartes") == "easy"
    playing(lea, bots=["expert"])
    assert (quick_level("socartes"), quick_level("soft-poker")) == ("expert", "easy")


@pytest.mark.parametrize(
    ("level", "places", "offered"),
    [
        ("easy", [1, 2], ["normal"]),
        ("easy", [2, 1], ["normal"]),
        ("normal", [1, 2], ["expert"]),
        ("normal", [2, 1], ["easy", "expert"]),
        ("expert", [1, 2], []),
        ("random", [1, 2], ["easy"]),
    ],
)
def test_the_end_of_a_game_offers_the_next_level(client, lea, level, places, offered):
    table = ended(playing(lea, bots=[level]), places)
    client.force_login(lea)
    page = client.get(table.get_absolute_url()).text
    assert re.findall(r'name="level" value="(\w+)"', page) == offered


def test_the_next_level_is_dealt_at_once_to_someone_alone(client, lea):
    table = ended(playing(lea, bots=["easy"]), [1, 2])
    client.force_login(lea)
    client.post(f"/tables/{table.id}/rematch/", {"level": "normal"})
    assert (now(table).rematch.bots_level, now(table).rematch.status) == ("normal", "playing")


def test_the_others_see_a_new_level_before_they_are_ready(lea, sam):
    table = ended(playing(lea, sam, bots=["easy"]), [1, 2, 3])
    with pytest.raises(Refusal):
        next_games.play_again(table.id, lea, level="exec:true")
    next_games.play_again(table.id, lea, level="normal")
    rematch = now(next_games.play_again(table.id, sam))
    assert (rematch.seat_of(lea).ready, rematch.seat_of(sam).ready) == (True, False)


def test_nobody_is_dealt_a_level_that_they_did_not_ask_for(lea, sam):
    table = ended(playing(lea, sam, bots=["easy"]), [1, 2, 3])
    next_games.play_again(table.id, lea)
    assert now(next_games.play_again(table.id, sam, level="normal")).status == "waiting"


def test_two_who_ask_for_the_same_level_are_dealt_it(lea, sam):
    table = ended(playing(lea, sam, bots=["easy"]), [1, 2, 3])
    next_games.play_again(table.id, lea, level="normal")
    assert now(next_games.play_again(table.id, sam, level="normal")).status == "playing"


def test_someone_elses_choice_of_level_is_not_a_newcomers(lea, sam):
    playing(lea, sam, bots=["expert"])
    assert (usual_level(lea, "socartes"), usual_level(sam, "socartes")) == ("expert", "easy")


def test_leaving_a_paused_game_lets_the_bots_finish_it(lea):
    table = playing(lea, bots=["easy"], pace="slow")
    attendance.pause(table.id, lea, True)
    attendance.leave(table.id, lea)
    assert is_due(now(table))


def test_a_managers_pause_does_not_count_as_absence(lea):
    table = playing(lea, bots=["easy"], pace="slow")
    Table.objects.update(managed_by="tournament:x")
    assert later(table, seconds=35).seating[0].replaced
    managing.pause(table.id)
    later(table, minutes=10)
    managing.resume(table.id, None)
    assert not is_due(now(table))


def test_once_the_last_person_leaves_the_bots_finish_at_once(lea, sam):
    table = poker(lea, sam, bots=["expert"], pace="slow", match_length=2)
    attendance.leave(table.id, lea)
    assert not is_due(now(table))
    attendance.leave(table.id, sam)
    while table := Table.objects.under_way().first():
        assert is_due(table)
        advance(table.id, table.version)
    assert Result.objects.count() == 2


def test_bots_keep_their_pace_for_someone_who_may_come_back(lea):
    table = ask(playing(lea, bots=["easy"], pace="slow"), lea, "A6", 1)
    Seat.objects.filter(user=lea).update(replaced=True)  # as a clock does
    assert not is_due(run_out(later(table, seconds=40)))
    assert is_due(run_out(later(table, seconds=timing.LEFT_AFTER.seconds)))


def test_taking_ones_seat_back_slows_the_bots_down_again(lea):
    table = playing(lea, bots=["easy"], pace="slow")
    attendance.leave(table.id, lea)
    attendance.take_seat_back(table.id, lea)
    assert not is_due(ask(table, lea, "A6", 1))
