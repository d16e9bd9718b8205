from dataclasses import replace

import pytest

from games.rules.errors import RuleError
from games.socartes.rules import Ask, Companion, Give, Joker, Pass, SoCartes, Steal
from tests.rules.dealing import dealt

HANDS = ["A1 A2 B1 B2 C1 C2", "A3 B3 B4 C3 D1 D2"]


def test_a_hit_moves_the_card_and_keeps_the_turn():
    game = dealt(HANDS).after(Ask(1, "A3"))
    assert ("A3" in game.hands[0], "A3" in game.hands[1], game.to_move) == (True, False, 0)


def test_a_lucky_draw_keeps_the_turn_and_is_shown():
    game, events = dealt(HANDS, stock="A4").play(0, Ask(1, "A4"))
    assert game.to_move == 0
    assert events[1].seen_by(None) == {"type": "drew", "seat": 0, "card": "A4", "lucky": True}


def test_another_card_of_the_family_is_not_lucky_and_stays_secret():
    game, events = dealt(HANDS, stock="A5").play(0, Ask(1, "A4"))
    assert game.to_move == 1
    assert [events[1].seen_by(seat)["card"] for seat in (0, 1, None)] == ["A5", None, None]


def test_an_unlucky_draw_that_completes_a_family_keeps_the_turn():
    game = dealt(["A1 A2 A3 A4 A5 B1", "B3 B4 C3 C4 D1 D2"], stock="A6").after(Ask(1, "B2"))
    assert (game.laid, game.to_move) == (((0, "A"),), 0)


def test_a_joker_waits_for_chance_then_keeps_the_turn():
    game = dealt(["*1 A2 B1 B2 C1 C2", HANDS[1]], jokers=1).after(Joker("*1", 1))
    assert (game.to_move, game.legal()) == (None, [])
    assert game.after(Steal("D1")).to_move == 0


def test_the_giver_is_asked_even_with_a_single_choice():
    game = dealt(["A+1 B1 B2 B5 C1 C2", HANDS[1]], companions=["A+1"]).after(Companion("A+1", 1))
    assert (game.to_move, game.legal()) == (1, [Give("A3")])


def test_equal_scores_go_to_whoever_laid_first_and_no_family_shares_a_place():
    laid = ((2, "A"), (0, "B"), (0, "C"), (2, "D"))
    game = replace(SoCartes.start(4, {"families": 4}), laid=laid, over=True)
    assert game.standing().places == (2, 3, 1, 3)


def test_an_unfinished_game_ranks_by_families_laid_and_then_by_the_largest_family_held():
    hands = ["A1 A2 A3 A4 A5 A6", "B1 B2 B3 C1 C2 C3", "D1 D2 D3 D4 B4 C4", "B5 B6 C5 C6 D5 D6"]
    game = dealt(hands)
    assert (game.standing().places, game.progress()) == ((1, 3, 2, 4), 0.25)


@pytest.mark.parametrize(
    ("size", "reason"),
    [
        *((n, f"A family has 3 to 6 cards, not {n}.") for n in (2, 7, 0, -3, 12)),
        *((odd, '"family_size" must be a whole number.') for odd in ("4", 4.0, True, None, [4])),
    ],
)
def test_a_bad_family_size_is_refused(size, reason):
    with pytest.raises(RuleError) as refusal:
        SoCartes.start(2, {"families": 4, "family_size": size})
    assert str(refusal.value) == reason


def test_a_smaller_family_has_no_further_card_and_is_laid_without_it():
    game = dealt(["A1 A2 B1", "A3 B2 C1"], family_size=3)
    with pytest.raises(RuleError, match='"A4" is not a family card of this game'):
        game.after(Ask(1, "A4"))
    assert game.after(Ask(1, "A3")).laid == ((0, "A"),)


def test_a_position_is_not_changed_by_playing_from_it():
    game = dealt(HANDS)
    game.after(Ask(1, "A3"))
    assert game == dealt(HANDS)


@pytest.mark.parametrize(
    ("seat", "move", "reason"),
    [
        (1, Ask(0, "A1"), "Seat 0 is to move."),
        (0, Ask(1, "D1"), "Seat 0 holds no card of family D."),
        (0, Ask(1, "A1"), "Seat 0 already holds A1."),
        (0, Ask(0, "A3"), "The target must be another player of this game."),
        (0, Ask(-1, "A3"), "The target must be another player of this game."),
        (0, Ask(1, "E1"), '"E1" is not a family card of this game.'),
        (0, Joker("*1", 1), 'Seat 0 does not hold "*1".'),
        (0, Joker("A1", 1), '"A1" is not a joker.'),
        (0, Companion("", 1), '"" is not a companion.'),
        (0, Give("A1"), '"give" cannot be played now.'),
        (0, Pass(), "Seat 0 holds a family card, and so may not pass."),
        (None, Steal("A3"), "Seat 0 is to move."),
    ],
)
def test_a_refusal_names_its_cause(seat, move, reason):
    with pytest.raises(RuleError) as refusal:
        dealt(HANDS).play(seat, move)
    assert str(refusal.value) == reason
