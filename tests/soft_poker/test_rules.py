import json
from collections import Counter
from itertools import permutations
from pathlib import Path

import pytest

from games.rules.entries import Shuffle
from games.rules.errors import RuleError
from games.rules.game import Result
from games.soft_poker.rules import SoftPoker, Stake, Take, Wait
from games.soft_poker.rules.cards import PACK
from games.soft_poker.rules.scoring import add_up, reckon, total
from tests.rules.dealing import poker_pack

TOTALS = Path(__file__).parent.parent / "conformance/soft-poker-totals.json"


def dealt(hands="9H 7D QS 5C"):
    game = SoftPoker.start(len(hands.split()), {})
    return game.after(Shuffle(poker_pack("4H 3C JS 8D 2S", "6H", hands)))


def after(game, *entries):
    for entry in entries:
        game = game.after(entry)
    return game


def test_the_totals_of_all_triples_are_counted_as_expected():
    counts = Counter(str(total(*cards)) for cards in permutations(PACK, 3))
    assert counts == json.loads(TOTALS.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("cards", "amounts"),
    [
        ("9H 4H 6H", [9, -2, -3]),
        ("5S JS 8D", [5, 2]),
        ("7D 3C TS", [7, 3, 4, 2]),
        ("AH TS 5H", [1, 10, 1, -3]),
        ("AC 6C 9D", [2, 2]),
        ("2D AD 7D", [2, -3]),
        ("AS AD 4C", [1, 1, 3, 2]),
        ("8C KC 3C", [15, -3]),
        ("AH KS 9C", [15, 2, -4]),
        ("KD 5S 7D", [7]),
        ("KS AH 6C", [15, -4]),
        ("KS AH AS", [1, -4]),
    ],
)
def test_a_sum_has_the_lines_that_the_rules_give(cards, amounts):
    assert [amount for line in reckon(*cards.split()) for amount in line.amounts] == amounts


def test_a_pair_is_valued_before_the_final_card_is_known():
    pairs = ["7D 3C", "9H 4H", "KS AH", "AH KS"]
    assert [add_up(reckon(*pair.split(), None)) for pair in pairs] == [14, 7, 11, 11]


def test_the_last_card_is_taken_by_force_with_no_move():
    game = after(dealt(), Take(), *[Wait()] * 12)
    assert game.round.taken == ("4H", "2S", "2S", "2S")
    assert (game.to_move, game.legal()) == (0, [Stake(chips) for chips in range(1, 6)])


def test_the_winner_takes_the_smaller_of_each_two_stakes():
    game = after(dealt(), *[Take()] * 4, *map(Stake, [3, 5, 1, 3]))
    assert (game.chips, game.out) == ((27, 17, 19, 17), (2,))


def test_an_unfinished_game_ranks_by_who_is_still_in_and_then_by_chips():
    game = after(dealt(), *[Take()] * 4, *map(Stake, [3, 5, 1, 3]))
    assert game.standing() == Result((1, 2, 4, 2), (27, 17, 19, 17))
    assert game.progress() == 1 / 3


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ([Stake(1)], "Nobody stakes until everyone has a pair."),
        ([Take()] * 5, "Seat 0 has a pair, and must now stake."),
        ([*[Take()] * 4, Stake(6)], "A stake is 1 to 5 chips, not 6."),
    ],
)
def test_a_refusal_names_its_cause(entries, message):
    with pytest.raises(RuleError, match=message):
        after(dealt(), *entries)
