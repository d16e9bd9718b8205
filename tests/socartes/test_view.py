from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from games.socartes.rules import Options, View
from tests.rules.subjects import SoCartesSubject
from tests.rules.test_random_games import random_play


@settings(max_examples=25)
@given(table=SoCartesSubject.tables(), seed=st.integers(0, 2**32))
def test_a_seats_events_add_up_to_its_hand_and_all_that_is_public(table, seed):
    players, options = table
    views = [View(seat, players, Options.read(options)) for seat in (*range(players), None)]
    for _, _, game, events in random_play(SoCartesSubject, players, options, Random(seed), 400):
        for view in views:
            for event in events:
                view.see(event.seen_by(view.seat))
            assert view.hand == (set() if view.seat is None else game.hands[view.seat])
            assert view.hand_sizes == [len(hand) for hand in game.hands]
            assert (view.stock_size, tuple(view.laid)) == (len(game.stock), game.laid)
