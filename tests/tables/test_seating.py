import pytest

from games.tables.actions import attendance, next_games, seating
from games.tables.refusals import Forbidden, Refusal
from tests.tables.helpers import finish, later, now, playing, terms, waiting


def test_the_game_starts_when_every_seat_is_taken_and_everyone_is_ready(lea, sam):
    table = waiting(lea, people=2, bots=["normal"])
    seating.say_ready(table.id, lea, terms=0)
    seating.join(table.id, sam)
    assert now(table).status == "waiting"
    seating.say_ready(table.id, sam, terms=0)
    assert (now(table).status, now(table).version) == ("playing", 1)


def test_alone_with_bots_there_is_nobody_to_wait_for(lea):
    assert waiting(lea, bots=["normal", "random"]).status == "playing"


def test_a_change_of_options_clears_ready_and_refuses_a_late_one(lea, sam, stranger):
    table = waiting(lea, sam, stranger)
    seating.say_ready(table.id, sam, terms=0)
    seating.change_terms(table.id, lea, terms(3, jokers=2))
    with pytest.raises(Refusal, match="options have just changed"):
        seating.say_ready(table.id, stranger, terms=0)
    seats = [(seat.user, seat.ready) for seat in now(table).seating]
    assert seats == [(lea, False), (sam, False), (stranger, False)]


def test_a_change_of_options_unseats_nobody(lea, sam):
    with pytest.raises(Refusal, match="2 people are already seated"):
        seating.change_terms(waiting(lea, sam).id, lea, terms(1, bots=["normal"]))


def test_only_the_host_arranges_the_table(lea, sam):
    table = waiting(lea, sam, people=3)
    for act, argument in [
        (seating.change_terms, terms(3)),
        (seating.seat_bot, 2),
        (seating.free_seat, 0),
    ]:
        with pytest.raises(Forbidden):
            act(table.id, sam, argument)


def test_joining_twice_takes_one_seat_and_a_full_table_says_so(lea, sam, stranger):
    table = waiting(lea, sam, sam, people=2)
    with pytest.raises(Refusal, match="full"):
        seating.join(table.id, stranger)
    assert [seat.user for seat in now(table).seating] == [lea, sam]


def test_a_bot_can_take_the_seat_of_a_friend_who_does_not_come(lea):
    table = waiting(lea, people=2)
    seating.say_ready(table.id, lea, terms=0)
    seating.seat_bot(table.id, lea, 1)
    assert now(table).status == "playing"


def test_a_host_who_leaves_passes_the_table_on_and_the_last_person_closes_it(lea, sam):
    table = waiting(lea, sam)
    attendance.leave(table.id, lea)
    assert (now(table).host, len(now(table).free_seats)) == (sam, 1)
    attendance.leave(table.id, sam)
    assert now(table).status == "abandoned"


def test_a_rematch_keeps_the_options_and_moves_the_deal_on(lea, sam):
    hands = ["A1 A2 B1 B2 C1 C2", "A3 B3 B4 C3 D1 D2", "A4 A5 B5 C4 C5 D4"]
    old = finish(playing(lea, sam, hands=hands, bots=["normal"], jokers=2))
    new = next_games.play_again(old.id, sam)
    assert now(new).status == "waiting"
    assert next_games.play_again(old.id, lea) == new
    new = now(new)
    assert (new.status, new.options, new.deck_id) == ("playing", old.options, old.deck_id)
    assert [seat.user or seat.bot_name for seat in new.seating] == [sam, "Bip", lea]


def test_a_rematch_that_everyone_left_can_be_proposed_again(lea, sam):
    old = finish(playing(lea, sam))
    first = next_games.play_again(old.id, lea)
    attendance.leave(first.id, lea)
    attendance.leave(first.id, sam)
    assert now(next_games.play_again(old.id, lea)).status == "waiting"


def test_a_host_who_is_away_does_not_keep_the_game_from_starting(lea, sam):
    table = later(waiting(lea, sam), seconds=31)
    attendance.check_in(table.id, sam)
    seating.say_ready(table.id, sam, terms=0)
    seating.free_seat(table.id, sam, 0)
    seating.seat_bot(table.id, sam, 0)
    assert now(table).status == "playing"
