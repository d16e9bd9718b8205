"""Dealing the cards that a seat has not seen differently never changes its bot's move."""

import inspect
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from types import SimpleNamespace

import pytest

from games.bots.arena import Entrant, play_game
from games.bots.bot import Bot, RandomBot
from games.registry import GAMES
from games.rules.entries import Shuffle
from games.rules.errors import RuleError
from games.rules.game import Event
from games.rules.history import History
from games.tables.bots import choose_move
from games.tables.models import Seat, Table
from games.tables.storage.histories import keep_history
from tests.rules.subjects import SUBJECTS

# Players, options, and the most entries to play. Early on, most cards are still unseen.
TABLES = {
    "socartes": [
        (2, {"families": 4}, 12),
        (4, {"families": 7}, 50),
        (3, {"families": 5, "jokers": 6, "companions": ["A+1", "B+1", "C+1", "D+1"]}, 40),
        (6, {"families": 10, "jokers": 4, "companions": ["A+1", "B+1"]}, 70),
        (3, {"families": 10, "family_size": 3}, 8),
        (4, {"families": 7, "family_size": 4, "jokers": 2, "companions": ["A+1"]}, 16),
        (2, {"families": 5, "family_size": 5}, 10),
    ],
    "soft-poker": [(3, {}, 8), (3, {"final_card": "up"}, 14), (4, {}, 25), (4, {}, 12)],
}
SEEDS = range(3)
TURNS_COMPARED = 3  # the last ones, since a strong bot is slow
BOT_SEED = 5


@dataclass(frozen=True)
class Story:
    """A game up to a turn of `seat`."""

    game: str
    players: int
    options: dict
    seat: int
    log: list

    def histories(self):
        history = History(GAMES[self.game].rules.start(self.players, self.options))
        return [history := history.then(history.game.to_move, entry) for entry in self.log]

    def turns(self):
        return [history for history in self.histories() if history.game.to_move == self.seat]


def random_story(game, players, options, most, source):
    position, log, ends = GAMES[game].rules.start(players, options), [], []
    while len(log) < most and not position.over:
        lot = position.lot()
        log.append(lot(source) if lot else source.choice(position.legal()))
        position = position.after(log[-1])
        if position.to_move is not None:
            ends.append(Story(game, players, options, position.to_move, log[:]))
    return source.choice(ends[len(ends) // 2 :])


def redealt(story, source):
    """Swaps cards of the last shuffle, and keeps each swap that the seat could not notice."""
    subject = next(subject for subject in SUBJECTS if subject.name == story.game)
    last = max(n for n, entry in enumerate(story.log) if isinstance(entry, Shuffle))
    seen, cards = story.histories()[-1].seen_by(story.seat), story.log[last].cards
    unseen = [card for card in cards if repr(card) not in repr(seen)]
    for one in unseen[:25]:  # those dealt first, which are in play
        other = source.choice(unseen)
        swapped = [subject.renamed(entry, {one: other, other: one}) for entry in story.log[last:]]
        twin = replace(story, log=story.log[:last] + swapped)
        with suppress(RuleError):
            if twin.histories()[-1].seen_by(story.seat) == seen:
                story = twin
    return story


def twins_at(game, table, source):
    """Tries again after a story that leaves nothing to deal differently."""
    for _ in range(5):
        story = random_story(game, *table, source)
        twin = redealt(story, source)
        if twin.histories()[-1].game != story.histories()[-1].game:
            break
    return story, twin


@cache
def twins(game):
    return [twins_at(game, table, Random(seed)) for seed in SEEDS for table in TABLES[game]]


class StoryEnds(Exception):
    pass


def in_the_arena(story, level):
    """Everyone follows the story, and the bot says what it would have played."""
    script, moves, turns_left = iter(story.log), [], len(story.turns())

    class Understudy(Bot):
        def __init__(self, seat, *terms):
            self.seat = seat
            self.bot = (GAMES[story.game].bots[level] if seat == story.seat else RandomBot)(
                seat, *terms
            )

        def see(self, event):
            self.bot.see(event)

        def choose(self, legal):
            nonlocal turns_left
            if self.seat == story.seat and (turns_left := turns_left - 1) < TURNS_COMPARED:
                moves.append(self.bot.choose(legal))
            if not turns_left:
                raise StoryEnds
            return next(script)

    chance = SimpleNamespace(
        sample=lambda pack, count: next(script).cards, choice=lambda cards: next(script).card
    )
    seated = [Entrant(level, Understudy)] * story.players
    with pytest.raises(StoryEnds):
        play_game(story.game, seated, story.options, chance, [Random(BOT_SEED) for _ in seated])
    return moves


def at_a_table(story, level):
    table = Table(game=story.game, players=story.players, options=story.options)
    seat, moves = Seat(table=table, number=story.seat, level=level), []
    for history in story.turns()[-TURNS_COMPARED:]:
        keep_history(table.id, history)
        table.version = history.version
        moves.append(choose_move(table, seat))
    return moves


class Touchy(RandomBot):
    """Any difference in what it is given changes its moves, where a real bot might not care."""

    def __init__(self, seat, players, options, source):
        super().__init__(seat, players, options, source)
        self.given = [seat, players, options, source.random()]

    def see(self, event):
        self.given.append(event)

    def choose(self, legal):
        return Random(repr((self.given, legal))).choice(legal)


class Peeker(Touchy):
    def choose(self, legal):
        frame = inspect.currentframe()
        while "history" not in frame.f_locals:
            frame = frame.f_back
        self.see([event.in_full() for event in frame.f_locals["history"].events])
        return super().choose(legal)


@pytest.fixture(autouse=True)
def bots_are_seeded_and_do_not_fail(monkeypatch, caplog):
    monkeypatch.setattr("games.tables.bots.Random", lambda *_: Random(BOT_SEED))
    yield
    # A table would have played a move in their place, the same in both games.
    assert not caplog.get_records("call")


def is_fair(game, level, feed):
    return all(feed(story, level) == feed(twin, level) for story, twin in twins(game))


def enter(bot, game, monkeypatch):
    monkeypatch.setitem(GAMES[game].bots, "visitor", bot)
    return "visitor"


each_game = pytest.mark.parametrize("game", GAMES)
each_feed = pytest.mark.parametrize("feed", [in_the_arena, at_a_table])


@each_game
def test_twins_differ_but_not_for_their_seat(game):
    for story, twin in twins(game):
        one, other = story.histories()[-1], twin.histories()[-1]
        assert one.seen_by(story.seat) == other.seen_by(story.seat)
        assert one.game != other.game


@each_feed
@pytest.mark.parametrize(("game", "level"), [(g, level) for g in GAMES for level in GAMES[g].bots])
def test_unseen_cards_never_change_a_move(game, level, feed):
    assert is_fair(game, level, feed)


@each_feed
@each_game
def test_unseen_cards_change_nothing_that_a_bot_is_given(game, feed, monkeypatch):
    assert is_fair(game, enter(Touchy, game, monkeypatch), feed)


@each_feed
@each_game
def test_a_bot_that_peeks_would_be_caught(game, feed, monkeypatch):
    assert not is_fair(game, enter(Peeker, game, monkeypatch), feed)


@each_feed
@each_game
def test_a_feed_that_leaks_would_be_caught(game, feed, monkeypatch):
    twins(game)  # made before the leak
    monkeypatch.setattr(Event, "seen_by", lambda event, seat: event.in_full())
    assert not is_fair(game, enter(Touchy, game, monkeypatch), feed)
