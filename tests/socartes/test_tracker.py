import pytest

from games.socartes.bots.masks import BIT, EXTRA, FAMILY
from games.socartes.bots.odds import odds_of
from games.socartes.bots.tracker import Tracker
from games.socartes.rules import Ask, Companion, Give, Joker, Steal
from games.socartes.rules.cards import FAMILIES, FAMILY_CARDS
from tests.socartes.bot_games import any_game, scripted

HANDS = ["A1 A2 B1 B2 C1 C2", "A3 B3 B4 C3 D1 D2", "A4 B5 C4 C5 D3 D4"]


def tracked(history, eyes=0):
    tracker = Tracker(history.game.players, history.game.options)
    for event in history.seen_by(eyes):
        tracker.see(event)
    tracker.deduce()
    return tracker


def chance(tracker, seat, card):
    return odds_of([tracker]).in_hand[0, FAMILIES.index(card[0]), seat, int(card[1]) - 1]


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


@pytest.mark.parametrize(("seed", "size"), [*enumerate([6] * 24 + [3, 3, 4, 5] * 6)])
def test_what_the_tracker_calls_certain_is_true(seed, size):
    trackers = {}
    for game, events in any_game(seed, size):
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


@pytest.mark.parametrize(("seed", "size"), [*enumerate([6] * 6 + [3, 4, 5] * 2)])
def test_the_odds_put_each_card_somewhere_and_never_where_it_cannot_be(seed, size):
    tracker = None
    for game, events in any_game(seed, size):
        tracker = tracker or Tracker(game.players, game.options)
        for event in events:
            tracker.see(event.seen_by(0))
        tracker.deduce()
        odds, laid = odds_of([tracker]), {family for _, family in game.laid}
        for family, sums in zip(FAMILIES, odds.in_hand[0].sum(1) + odds.in_stock[0], strict=False):
            assert sums == pytest.approx(float(family not in laid), abs=1e-3)
        for seat, hand in enumerate(game.hands):
            for card in hand & FAMILY_CARDS:
                assert odds.in_hand[0, FAMILIES.index(card[0]), seat, int(card[1]) - 1] > 0


def test_at_the_deal_a_missing_card_is_as_likely_anywhere():
    assert chance(tracked(scripted(HANDS)), 1, "A5") == pytest.approx(6 / 18)


def test_a_refusal_holds_for_the_old_cards_but_not_for_one_drawn_later():
    refused = scripted(HANDS, Ask(1, "A5"), stock="D5 D6")
    assert not tracked(refused).may_hold(1, "A5")
    drawn = tracked(refused.then(1, Ask(2, "B6")))
    assert 0 < chance(drawn, 1, "A5") < chance(drawn, 2, "A5") / 4


def test_whoever_asks_lacks_the_card_and_has_another_of_its_family():
    tracker = tracked(scripted(HANDS, Ask(1, "A5"), Ask(2, "B6"), stock="D5 D6"))
    assert not tracker.may_hold(1, "B6")  # nor did it draw it, or it would have shown it
    assert tracker.collects(1, FAMILY["B"])
    assert not tracker.collects(1, FAMILY["C"])
    assert chance(tracker, 1, "B3") > chance(tracker, 1, "C3")


def test_the_only_card_that_someone_can_have_asked_with_is_theirs():
    hands = ["A1 A2 A3 A4 C1 C2", "A5 B3 B4 C3 D1 D2", "B1 B5 C4 C5 D3 D4"]
    history = scripted(hands, Ask(2, "C6"), Ask(2, "A6"), stock="D5 D6")
    assert tracked(history).holder("A5") == 1


def test_with_no_stock_a_card_that_all_others_lack_is_with_the_last():
    hands = [*HANDS, "A5 A6 B6 C6 D5 D6"]
    history = scripted(hands, Ask(1, "A5"), Ask(2, "A5"))
    assert tracked(history).holder("A5") == 3


def test_someone_with_five_of_a_family_has_not_the_sixth():
    hands = ["A1 A2 A3 A4 B1 B2", "A5 B3 B4 C3 D1 D2", "C1 B5 C4 C5 D3 D4"]
    asked_back = [Ask(0, card) for card in ("A1", "A2", "A3", "A4")]
    history = scripted(hands, Ask(2, "B6"), *asked_back, Ask(2, "A6"), stock="D5 D6")
    assert not tracked(history, eyes=2).may_hold(1, "A6")


def test_at_three_cards_whoever_asks_for_what_i_lack_holds_the_third():
    hands = ["A1 B1 C1", "A2 B2 D1", "C2 C3 D2"]
    history = scripted(hands, Ask(2, "B3"), Ask(2, "A3"), stock="D3 B3", family_size=3)
    tracker = tracked(history)
    assert tracker.holder("A2") == 1
    assert not tracker.may_be_in_stock("A4")
    assert chance(tracked(scripted(hands, family_size=3)), 1, "A3") == pytest.approx(3 / 9)


def test_a_blind_steal_unsettles_the_two_hands_for_everyone_else_only():
    hands = ["A1 A2 B1 B2 C1 C2", "A3 B3 B4 C3 D1 D2", "A4 B5 C4 C5 D3 *1"]
    moves = [Ask(1, "A5"), Ask(0, "A1"), Ask(2, "B6"), Joker("*1", 1), Steal("D1")]
    history = scripted(hands, *moves, stock="D5 D6", jokers=1)
    outsider = tracked(history, eyes=0)
    assert outsider.holder("A1") is None
    assert chance(outsider, 1, "A1") + chance(outsider, 2, "A1") == pytest.approx(1)
    assert chance(outsider, 1, "A1") > 0.8
    thief = tracked(history, eyes=2)
    assert (thief.holder("A1"), thief.holder("D1")) == (1, 2)


def test_a_companion_tells_who_has_a_family_and_who_has_none():
    hands = ["A1 A2 B1 B2 C1 D+1", "A3 B3 B4 C3 D1 D2", "A4 B5 C4 C5 C6 B6"]
    missed = scripted(hands, Companion("D+1", 2), companions=["D+1"])
    assert not tracked(missed, eyes=1).may_hold(2, "D5")
    given = scripted(hands, Companion("D+1", 1), Give("D1"), companions=["D+1"])
    assert tracked(given, eyes=2).collects(0, FAMILY["D"])
