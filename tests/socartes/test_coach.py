import re
from dataclasses import replace

import pytest
from django.utils import translation

from games.socartes.bots.masks import BIT
from games.socartes.coach.coach import SoCartesCoach
from games.socartes.rules import Ask, Companion, Give, Joker, Steal
from games.tables.game_app import game_apps
from tests.coach.helpers import coach_of, hint_at, info_of, plain, slip_of
from tests.socartes.bot_games import any_game, scripted

HANDS = ["A1 A2 B1 B2 C1 C2", "A3 B3 B4 C3 D1 D2", "A4 B5 C4 C5 D3 D4"]
ROBBED = scripted(HANDS, Ask(1, "C6"), Ask(0, "A1"), Ask(2, "B6"), Ask(0, "D1"), stock="D5 D6 A5")


def test_a_hint_names_a_sure_card_and_who_took_it():
    assert hint_at(ROBBED) == (
        Ask(1, "A1"),
        "Ask Sam for A1.",
        "Sam took A1 from you, and nobody has taken it since.",
    )
    with translation.override("fr"):
        assert hint_at(ROBBED)[2] == "Sam t’a pris A1, et personne ne lui a repris cette carte."


def test_a_hint_follows_a_card_from_hand_to_hand():
    moves = [Ask(1, "C6"), Ask(0, "A1"), Ask(2, "B6"), Ask(1, "A1"), Ask(0, "D1")]
    move, _, why = hint_at(scripted(HANDS, *moves, stock="D5 D6 A5"))
    assert (move, why) == (Ask(2, "A1"), "Zoé took A1 from Sam, and nobody has taken it since.")


def test_a_hint_explains_a_deduction():
    hands = ["A1 A2 A3 A4 C1 C2", "A5 B3 B4 C3 D1 D2", "B1 B5 C4 C5 D3 D4"]
    history = scripted(hands, Ask(2, "C6"), Ask(2, "A6"), Ask(0, "D1"), stock="D5 D6 B6")
    move, _, why = hint_at(history)
    assert move == Ask(1, "A5")
    assert why == "Sam has asked in the A family, and so has a card of it. It can only be A5."


def test_a_hint_counts_who_has_refused_once_the_stock_is_empty():
    hands = [*HANDS, "A5 A6 B6 C6 D5 D6"]
    history = scripted(hands, Ask(1, "A5"), Ask(2, "A5"), Ask(1, "D5"), Ask(0, "D1"))
    coach = coach_of(history)
    coach.tracker.deduce()
    assert plain(coach.reasons.why_held(3, "A5")) == (
        "The stock is empty, and the others have shown that they lack A5."
    )


def test_asking_for_the_known_last_card_of_the_stock_is_no_slip():
    coach = coach_of(ROBBED)
    coach.tracker.stock, coach.tracker.stock_size = BIT["A6"], 1
    coach.tracker.deduce = lambda: None
    assert coach.judge(Ask(1, "A6"), ROBBED.game.legal()) is None


def test_with_nothing_known_a_hint_gives_the_odds():
    assert hint_at(scripted(HANDS))[2].endswith("may have this one. You have about 1 chance in 3.")


def test_at_a_table_of_riddles_a_hint_does_not_give_the_answer():
    assert re.fullmatch(
        r"Ask \w+ for “clue \d” \([A-D]\)\.", hint_at(scripted(HANDS), by_clue=True)[1]
    )


def test_the_card_to_give_is_the_one_that_all_know_of():
    hands = ["A1 A2 B1 B2 C1 C2", "A3 B3 B4 C3 D1 A+1", "A4 B5 C4 C5 D3 D4"]
    moves = [Ask(2, "A4"), Ask(1, "C6"), Companion("A+1", 0)]
    move, _, why = hint_at(scripted(hands, *moves, stock="D5", companions=["A+1"]))
    assert (move, why) == (Give("A4"), "Everyone already knows that you have it.")


def test_a_card_that_may_have_been_stolen_unseen_is_not_called_sure():
    hands = [*HANDS[:2], "A4 B5 C4 C5 D3 *1"]
    moves = [Ask(1, "C6"), Ask(0, "A1"), Ask(2, "B6"), Joker("*1", 1), Steal("D1"), Ask(0, "D2")]
    history = scripted(hands, *moves, stock="D5 D6 A5", jokers=1)
    assert "since" not in hint_at(history)[2]
    assert slip_of(history, Ask(2, "B5")) is None


def test_names_stay_text():
    info = replace(info_of(ROBBED.game), names=("Léa", "<i>%s</i>", "Zoé"))
    coach = SoCartesCoach(info, 0)
    for event in ROBBED.seen_by(0):
        coach.see(event)
    hint, slip = coach.hint(ROBBED.game.legal()), coach.judge(Ask(2, "B5"), ROBBED.game.legal())
    for words in (
        hint.advice,
        hint.why,
        hint.picture.render(),
        slip.words,
        coach.notebook().render(),
    ):
        assert "&lt;i&gt;%s" in words
        assert "<i>" not in words


def test_a_guess_in_place_of_a_sure_card_is_a_slip_whether_or_not_it_hits():
    expected = (
        "A sure card",
        "You ask for B5, but you could ask Sam for A1. "
        "Sam took A1 from you, and nobody has taken it since.",
    )
    assert slip_of(ROBBED, Ask(2, "B5")) == slip_of(ROBBED, Ask(1, "B5")) == expected
    assert slip_of(ROBBED, Ask(1, "A1")) is None


def test_a_request_that_could_not_hit_is_a_slip_and_an_unlucky_one_is_not():
    history = scripted(HANDS, Ask(1, "C6"), Ask(2, "D5"), Ask(1, "B6"), stock="A5 A6 D6")
    assert slip_of(history, Ask(2, "B6")) == (
        "A request that could not hit",
        "Here you ask Zoé for B6. Zoé asked for that card too, and has not got it since.",
    )
    assert slip_of(history, Ask(1, "B6"))[1].endswith("for that card, and did not have it.")
    assert slip_of(history, Ask(1, "C6")) is None  # Sam has drawn since


def test_the_notebook_marks_each_missing_card():
    context = coach_of(ROBBED).notebook().context
    marks = {line.face.id: line.marks for _, _, lines in context["pages"] for line in lines}
    assert marks["A1"] == ["yes", "no", "no"]
    assert marks["B6"] == ["no", "maybe", "maybe"]  # Zoé has drawn since she refused it
    assert marks["C4"] == ["maybe"] * 3
    assert "B1" not in marks
    assert {family.name: has for family, has, _ in context["pages"]}["D"] == [False, True]


@pytest.mark.parametrize("seed", range(8))
def test_whatever_the_coach_says_of_a_game_is_legal_and_true(seed):
    coach = None
    for game, events in any_game(seed):
        coach = coach or game_apps()["socartes"].coach(info_of(game), 0)
        for event in events:
            coach.see(event.seen_by(0))
        if game.to_move != 0:
            continue
        hint = coach.hint(game.legal())
        assert hint.move in game.legal()
        assert "%" not in hint.advice + hint.why
        if re.search(
            "taken it since|can only be [A-J]|stock is empty|only .* can have", plain(hint.why)
        ):
            assert hint.move.card in game.hands[hint.move.target]
        assert coach.judge(hint.move, game.legal()) is None
        for move in game.legal():
            slip = coach.judge(move, game.legal())
            if slip and slip.title == "A request that could not hit":
                assert move.card not in game.hands[move.target]
        places = [*game.hands[1:], *[game.stock] * bool(game.stock)]
        for _, _, lines in coach.notebook().context["pages"]:
            for line in lines:
                for mark, cards in zip(line.marks, places, strict=True):
                    assert mark in ("maybe", "yes" if line.face.id in cards else "no")
