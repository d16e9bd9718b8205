from itertools import permutations
from random import Random

import pytest

from games.bots.socartes.masks import BIT, EXTRA
from games.bots.socartes.odds import odds_of
from games.bots.socartes.tracker import Tracker
from games.rules.socartes import Options
from games.rules.socartes.cards import FAMILIES, FAMILY_CARDS
from games.rules.history import History
from games.rules.socartes import SoCartes
from games.bots import make_bot


def any_game(seed):
    """Each position of a game between mixed players, with the events that led to it."""
    source = Random(seed)
    families = source.choice([4, 4, 5, 7])
    options = {
        "families": families,
        "jokers": source.choice([0, 1, 6]),
        "companions": [f"{f}+{n}" for f in FAMILIES[:families] for n in range(1, seed % 3 + 1)],
    }
    players = source.randint(2, min(6, families))
    bots = [make_bot("socartes", "normal", s, players, options, source) for s in range(players)]
    game, whim = SoCartes.start(players, options), source.choice([0, 0.3, 0.7])
    while not game.over:
        if lot := game.lot():
            entry = lot(source)
        elif source.random() < whim:
            entry = source.choice(game.legal())
        else:
            entry = bots[game.to_move].choose(game.legal())
        game, events = game.play(game.to_move, entry)
        for bot in bots:
            for event in events:
                bot.see(event.seen_by(bot.seat))
        yield game, events


def fit(cards, slots):
    """Whether each card can have a slot of its own."""
    taken = {}

    def place(card, tried):
        for number, slot in enumerate(slots):
            if slot & BIT.get(card, EXTRA) and number not in tried:
                tried.add(number)
                if number not in taken or place(taken[number], tried):
                    taken[number] = card
                    return True
        return False

    return len(cards) == len(slots) and all(place(card, set()) for card in cards)


@pytest.mark.parametrize("seed", range(600))
def test_what_the_tracker_calls_certain_is_true(seed):
    trackers = {}
    for game, events in any_game(seed):
        for eyes in (None, 0, 1):
            tracker = trackers.setdefault(eyes, Tracker(game.players, game.options))
            for event in events:
                tracker.see(event.seen_by(eyes))
            tracker.deduce()
            for seat, hand in enumerate(game.hands):
                known = {card for card in FAMILY_CARDS if tracker.held[seat] & BIT[card]}
                assert known <= hand
                assert fit(hand - known, tracker.slots[seat])
                assert seat != eyes or known == hand & FAMILY_CARDS
            assert tracker.stock_size == len(game.stock)
            assert all(tracker.stock & BIT.get(card, EXTRA) for card in game.stock)
