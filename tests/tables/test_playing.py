from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest
from django.db import connection, transaction

from games.socartes.bots.normal import NormalBot
from games.tables.actions import upkeep
from games.tables.actions.playing import play, play_when_due
from games.tables.refusals import Forbidden, Illegal, Refusal, Repeated, Stale
from games.tables.signals import game_finished
from games.tables.storage import histories
from games.tables.storage.histories import history_of
from tests.tables.helpers import HANDS, ask, finish, now, playing, run_out

ASK = {"type": "ask", "target": 1, "card": "A3"}


def log(table):
    return list(table.log.values_list("entry", "chosen_by"))[1:]


def test_a_move_is_logged_with_who_chose_it(lea, sam):
    table = ask(playing(lea, sam), lea, "A3", 1)
    assert (table.version, log(table)) == (2, [(ASK | {"seat": 0}, "person")])


def test_chance_is_logged_with_the_move_that_calls_for_it(lea, sam):
    table = playing(lea, sam, hands=["*1 A2 B1 B2 C1 C2", HANDS[1]], jokers=1)
    play(table.id, lea, 1, {"type": "joker", "card": "*1", "target": 1})
    (_, _), (steal, chooser) = log(table)
    assert (steal["card"] in HANDS[1].split(), chooser, now(table).to_move) == (True, "chance", 0)


@pytest.mark.parametrize(
    ("version", "move", "refusal", "message"),
    [
        (0, ASK, Stale, "has moved on"),
        (7, ASK, Stale, "has moved on"),
        (1, ASK | {"card": "D1"}, Illegal, "Léa holds no card of family Insects"),
        (1, ASK | {"card": "A1"}, Illegal, "Léa already holds Mercury"),
        (1, ASK | {"target": "1"}, Illegal, "whole number"),
        (1, {"type": "steal", "card": "A3"}, Illegal, "no entry of type"),
        (1, [], Illegal, "JSON object"),
    ],
)
def test_a_stale_or_illegal_move_is_explained_and_changes_nothing(
    lea, sam, version, move, refusal, message
):
    table = playing(lea, sam)
    with pytest.raises(refusal, match=message):
        play(table.id, lea, version, move)
    assert (now(table).revision, log(table)) == (table.revision, [])


def test_nobody_moves_for_another_seat(lea, sam, stranger):
    table = playing(lea, sam)
    with pytest.raises(Illegal, match="not your turn"):
        play(table.id, sam, 1, ASK | {"seat": 0})
    with pytest.raises(Forbidden):
        play(table.id, stranger, 1, ASK)
    with pytest.raises(Stale):
        play_when_due(table.id, 1, ASK)
    lea.is_active = False
    lea.save()
    with pytest.raises(Forbidden):
        play(table.id, lea, 1, ASK)


def test_twenty_copies_of_a_move_at_once_make_one_move(lea, sam):
    table = playing(lea, sam)

    def attempt(_):
        try:
            play(table.id, lea, 1, ASK)
        except Refusal as refusal:
            return type(refusal)
        finally:
            connection.close()

    with ThreadPoolExecutor(20) as pool:
        outcomes = list(pool.map(attempt, range(20)))
    assert (outcomes.count(None), outcomes.count(Repeated), len(log(table))) == (1, 19, 1)


def test_a_move_that_is_rolled_back_is_neither_announced_nor_remembered(lea, sam):
    table = playing(lea, sam)
    with patch("games.tables.actions.changes.broadcast") as broadcast, transaction.atomic():
        play(table.id, lea, 1, ASK)
        transaction.set_rollback(True)
    assert not broadcast.called
    assert "A3" not in history_of(ask(table, lea, "B3", 1)).game.hands[0]


def test_a_move_is_kept_even_if_announcing_it_fails(lea, sam):
    table = playing(lea, sam)
    with patch("games.tables.actions.changes.broadcast", side_effect=ConnectionError):
        assert ask(table, lea, "A3", 1).version == 2


def test_a_move_takes_six_queries_however_long_the_log(lea, sam, django_assert_num_queries):
    table = playing(lea, sam)
    for version, card in enumerate(["A3", "B3", "B4", "C3"], 1):
        with django_assert_num_queries(6):  # BEGIN, table, seats, move, table, COMMIT
            play(table.id, lea, version, ASK | {"card": card})


def test_the_log_alone_rebuilds_the_game(lea, sam):
    table = finish(playing(lea, sam, jokers=3, companions=["A+1", "B+1"]))
    remembered = histories._histories.take(table.id)
    assert history_of(table) == remembered


def test_a_finished_game_has_a_result_and_is_announced_once(lea, sam):
    heard = []

    def listen(table_id, **kwargs):
        heard.append(table_id)

    game_finished.connect(listen)
    table = finish(playing(lea, sam))
    result = history_of(table).game.result
    assert (table.status, table.deadline, heard) == ("finished", None, [table.id])
    assert table.result.places == table.result.official_places == list(result.places)
    with pytest.raises(Refusal, match="over"):
        ask(table, lea, "A3", 1)


def test_a_bot_waits_for_its_pause_and_a_doubled_task_moves_once(lea):
    table = ask(playing(lea, bots=["normal"]), lea, "A6", 1)
    upkeep.advance(table.id, table.version)
    assert now(table).version == table.version
    run_out(table)
    upkeep.advance(table.id, table.version)
    assert [chooser for _, chooser in log(table)] == ["person", "bot"]


def test_a_bot_is_shown_its_own_seats_events_and_no_other(lea):
    table = ask(playing(lea, bots=["normal"]), lea, "A6", 1)
    with patch.object(NormalBot, "see", autospec=True, side_effect=NormalBot.see) as see:
        run_out(table)
    shown = [call.args[1] for call in see.call_args_list]
    assert [e.get("cards", e.get("card")) for e in shown] == [None, HANDS[1].split(), "A6", None]


def test_a_bot_that_fails_is_logged_and_a_legal_move_is_played(lea, caplog):
    table = ask(playing(lea, bots=["normal"]), lea, "A6", 1)
    with patch.object(NormalBot, "choose", side_effect=KeyError("D1")):
        assert run_out(table).version == table.version + 1
    assert "KeyError" in caplog.text
    assert "D1" not in caplog.text
