import re

from games.rules.entries import Shuffle
from games.rules.history import History
from games.soft_poker.rules import SoftPoker, Stake, Take, Wait
from tests.coach.helpers import hint_at
from tests.rules.dealing import poker_pack


def round_of(table, *moves, final="TS", hands="9H 5C QD"):
    history = History(SoftPoker.start(3, {}))
    for entry in (Shuffle(poker_pack(table, final, hands)), *moves):
        history = history.then(history.game.to_move, entry)
    return history


GOOD, BAD = "4H 3C JS 8D 2S", "QC 4H JS 8D 2S"


def test_a_hint_compares_taking_with_waiting():
    move, advice, why = hint_at(round_of(GOOD))
    assert (move, advice) == (Take(), "Take the 4 of hearts.")
    assert why.startswith("This card has your suit ♥\ufe0e, so it adds nothing.")
    taking, waiting = map(int, re.findall(r"\d+", why))
    assert taking == 8 < waiting  # 7, then 3 less about one time in four and 2 more otherwise
    assert hint_at(round_of(BAD))[:2] == (Wait(), "Wait for another card.")


def test_a_hint_stakes_by_the_chances():
    takes = [Take()] * 3
    move, advice, why = hint_at(round_of("AH 3C JS 8D 2S", *takes, hands="2H 9C QD"))
    assert (move, advice) == (Stake(5), "Stake 5 chips.")
    assert re.fullmatch("You have about [89] chances in 10 of having the lowest total.", why)
    assert hint_at(round_of(BAD, *takes, hands="JH 2C 3C"))[0] == Stake(1)
