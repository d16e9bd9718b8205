"""Which cards are locked, from one seat's events and tries, with no database."""

from random import Random

import pytest

from games.decks.faces import CardFace, FamilyFace
from games.learning.table.locks import Lock, Try
from games.rules.entries import Shuffle
from games.rules.history import History
from games.socartes.rules import Ask, Companion, Give, Pass, SoCartes
from games.socartes.rules.cards import CARDS_OF, FAMILY_CARDS
from games.socartes.table.locks import SoCartesLocks
from games.tables.game_app import Setup
from tests.rules.dealing import pack_with

HANDS = ["A1 A2 B1 B2 C1 C2", "A3 B3 B4 C3 D1 D2"]


class Game:
    """With each seat's locks. Every card has a clue, but for those that are `bare`."""

    def __init__(self, players, bare=(), **options):
        self.history = History(SoCartes.start(players, options))
        dealt = self.history.game.options
        families = [
            FamilyFace(
                letter,
                "red",
                "⭐",
                tuple(CardFace(c, "" if c in bare else f"{c}?") for c in dealt.cards_of(letter)),
            )
            for letter in dealt.in_play
        ]
        setup = Setup(options, {"quiz": "pick"}, families)
        self.seats = [SoCartesLocks(setup, players, seat) for seat in range(players)]

    @property
    def position(self):
        return self.history.game

    def play(self, *entries, source=None):
        for entry in entries:
            since = len(self.history.events)
            after = self.history.then(self.position.to_move, entry)
            self.history = after.with_chance(source or Random(0))[0]
            for locks in self.seats:
                locks.see(self.history.seen_by(locks.seat, since))

    def answer(self, seat, card, right):
        last = self.seats[seat].last_try(card)
        number = last.number + 1 if last else 0
        self.seats[seat].add(Try(card, number, "", right, self.history.version))

    def locked_cards(self, seat):
        return self.seats[seat].locked_cards(self.position.to_move)


def dealt(hands=HANDS, stock="D3 D4 D5 D6", bare=(), **options):
    game = Game(len(hands), bare, families=4, **options)
    game.play(Shuffle(pack_with(hands, stock, **options)))
    game.answer(0, "C6", right=True)  # so that seat 0 is never short of a card to ask for
    return game


def test_the_missing_cards_of_ones_families_are_locked_unless_there_is_nothing_to_ask():
    locked = dealt(bare=["A4"]).locked_cards(0)
    assert locked == dict.fromkeys(
        ["A3", "A5", "A6", "B3", "B4", "B5", "B6", "C3", "C4", "C5"], Lock.LOCKED
    )


def test_a_card_named_aloud_is_open_to_all_even_for_a_family_that_comes_later():
    game = dealt(stock="A6 D3 D4")
    game.play(Ask(1, "B5"), Ask(0, "D5"), Ask(1, "B6"))
    assert not {"B5", "B6"} & {*game.locked_cards(1)}
    assert {card for card in game.locked_cards(0) if card[0] == "D"} == {"D1", "D2", "D3", "D6"}


def test_a_card_given_in_secret_stays_open_to_whoever_held_it_and_to_nobody_else():
    hands = ["A1 A2 B1 B+1 C1 C2", "A3 B3 B4 C3 D1 D2", "A4 B5 C4 C5 D3 D4"]
    game = dealt(hands, "D5", companions=["B+1"])
    game.play(Companion("B+1", 1), Give("B3"))
    assert ("B3" in game.locked_cards(1), "B3" in game.locked_cards(2)) == (False, True)


def test_a_miss_while_another_plays_waits_for_the_end_of_the_coming_turn():
    game = dealt()
    game.play(Ask(1, "C6"))
    game.answer(0, "A5", right=False)
    for move in (Ask(0, "B5"), Ask(1, "A3"), Ask(1, "B3")):  # two hits do not end it
        game.play(move)
        assert game.locked_cards(0)["A5"] == Lock.WAITING
    game.play(Ask(1, "C6"))
    assert game.locked_cards(0)["A5"] == Lock.LOCKED


@pytest.mark.parametrize("before", [[], [Ask(1, "A3")]])
def test_a_miss_on_ones_own_turn_waits_for_the_end_of_the_following_one(before):
    game = dealt()
    game.play(*before)
    game.answer(0, "A5", right=False)
    game.play(Ask(1, "C6"), Ask(0, "B5"))
    assert game.locked_cards(0)["A5"] == Lock.WAITING
    game.play(Ask(1, "C6"))
    assert game.locked_cards(0)["A5"] == Lock.LOCKED


def test_a_lucky_draw_does_not_end_the_wait():
    game = dealt(stock="D3 D4 B6")
    game.play(Ask(1, "C6"))
    game.answer(0, "A5", right=False)
    game.play(Ask(0, "B5"), Ask(1, "B6"))
    assert (game.position.to_move, game.locked_cards(0)["A5"]) == (0, Lock.WAITING)


def test_with_nothing_to_ask_for_one_tries_again_at_once_but_only_on_ones_turn():
    game = dealt()
    game.answer(1, "A5", right=False)
    assert game.locked_cards(1)["A5"] == Lock.WAITING
    game = dealt(["A1 A2 B1 B2 C1 C2", "A3 A4 B3 B4 D1 D2"])
    game.answer(1, "A5", right=False)
    game.play(Ask(1, "C6"))
    assert game.locked_cards(1)["A5"] == Lock.LOCKED
    game.answer(1, "A6", right=True)
    assert game.locked_cards(1)["A5"] == Lock.WAITING


def test_having_to_give_a_card_is_not_ones_turn():
    game = dealt(["A1 A2 B1 B+1 C1 C2", HANDS[1]], companions=["B+1"])
    game.answer(1, "A5", right=False)
    game.play(Companion("B+1", 1))
    assert (game.position.to_move, game.locked_cards(1)["A5"]) == (1, Lock.WAITING)


def random_game(source, size):
    families = source.randint(4, 6)
    options = {
        "families": families,
        "family_size": size,
        "jokers": source.choice([0, 2, 6]),
        "companions": source.sample(["A+1", "A+2", "B+1", "C+1", "D+1"], source.choice([0, 2, 5])),
    }
    bare = source.sample(sorted(FAMILY_CARDS), source.choice([0, 10]))
    game = Game(source.randint(2, families), bare, **options)
    game.play(game.position.lot()(source))
    return game, set(bare)


@pytest.mark.parametrize("size", [3, 4, 5, 6])
def test_in_whole_games_nobody_is_stuck_and_the_locks_agree_with_the_position(size):
    """What is expected is worked out from the position, which the locks never see."""
    met = set()
    for seed in range(15):
        source = Random(seed)
        game, bare = random_game(source, size)
        seats = range(len(game.seats))
        known = [set(bare) for _ in seats]
        turns_to_wait = [{} for _ in seats]

        while (mover := (position := game.position).to_move) is not None:
            for seat in seats:
                known[seat] |= position.hands[seat]
            asks = {move.card for move in position.legal() if isinstance(move, Ask)}
            keeping = seed % 2 and (asks or source.random() < 0.5)  # jokers and companions
            # Anyone may answer. Then the mover, often wrong, goes on until there is a move to make.
            seat = source.choice(seats)
            for _ in range(100):
                hand, stuck = (
                    position.hands[seat],
                    seat == mover and asks and not asks & known[seat],
                )
                expected = {
                    card: Lock.WAITING
                    if turns_to_wait[seat].get(card) and not stuck
                    else Lock.LOCKED
                    for held in hand & FAMILY_CARDS
                    for card in CARDS_OF[held[0]][:size]
                    if card not in known[seat]
                }
                assert game.locked_cards(seat) == expected, seed
                met |= {*expected.values(), "stuck" if stuck else "", "" if hand else "empty"}
                if free := sorted(card for card in expected if expected[card] == Lock.LOCKED):
                    game.answer(seat, card := source.choice(free), right := source.random() < 0.3)
                    known[seat] |= {card} if right else set()
                    turns_to_wait[seat][card] = 2 if seat == position.turn else 1
                allowed = list(filter(game.seats[mover].allows, position.legal()))
                if keeping and not position.pending:
                    allowed = [move for move in allowed if isinstance(move, (Ask, Pass))]
                if allowed:
                    break
                seat = mover
            assert allowed, seed
            assert {m.card for m in allowed if isinstance(m, Ask)} == asks & known[mover]

            game.play(move := source.choice(allowed), source=source)
            met.add(move.type)
            for seat in seats:
                known[seat] |= {move.card} if isinstance(move, Ask) else set()
            if game.position.turn != position.turn:
                waits = turns_to_wait[position.turn]
                waits.update({card: max(0, turns - 1) for card, turns in waits.items()})
        assert len(game.position.laid) == game.position.options.families
    assert met >= {"stuck", "empty", "waiting", "joker", "companion", "give", "pass"}
