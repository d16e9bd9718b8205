"""Whole games between bots, each deal played from every seat."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from random import Random
from time import perf_counter
from typing import Any

from games.bots.bot import Bot
from games.registry import GAMES
from games.rules.entries import Seat, quoted
from games.rules.errors import RuleError, gettext_noop
from games.rules.history import History

BotFactory = Callable[[Seat, int, Mapping[str, Any], Random], Bot]


class BotError(RuleError):
    """A bot that cannot be played with. The blank `bot` names it."""


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    make: BotFactory

    @classmethod
    def of_level(cls, game: str, level: str) -> "Entrant":
        if level not in (bots := GAMES[game].bots):
            template = gettext_noop("Unknown level: %(name)s. Choose from: %(levels)s.")
            raise RuleError(template, name=quoted(level), levels=", ".join(bots))
        return cls(level, bots[level])


@dataclass(frozen=True, slots=True)
class Played:
    """One game of a run."""

    history: History
    seconds: tuple[list[float], ...]  # by seat, for each of its moves
    seats: tuple[Seat, ...]  # by entrant


def play_game(
    game: str,
    seated: Sequence[Entrant],
    options: Mapping[str, Any],
    chance: Random,
    sources: Sequence[Random],
) -> tuple[History, tuple[list[float], ...]]:
    """A game to its end, and how long each seat took over each of its moves."""
    players = len(seated)
    history = History(GAMES[game].rules.start(players, options))
    bots: dict[Seat, Bot] = {}
    seen = [0] * players
    seconds: tuple[list[float], ...] = tuple([] for _ in seated)
    while (seat := (history := history.with_chance(chance)[0]).game.to_move) is not None:
        events, legal = history.seen_by(seat, since=seen[seat]), history.game.legal()
        seen[seat] = len(history.events)
        # As at a table, a bot does all its work in its turn, so all of it is timed.
        began = perf_counter()
        if seat not in bots:
            bots[seat] = seated[seat].make(seat, players, options, sources[seat])
        for event in events:
            bots[seat].see(event)
        move = bots[seat].choose(list(legal))
        seconds[seat].append(perf_counter() - began)
        if move not in legal:
            template = gettext_noop("“%(bot)s” played an illegal move: %(move)s")
            raise BotError(template, bot=seated[seat].name, move=repr(move))
        history = history.then(seat, move)
    return history, seconds


def play_deal(
    game: str, entrants: Sequence[Entrant], options: Mapping[str, Any], seed: int, deal: int
) -> list[Played]:
    """A game for each rotation of the entrants through the seats, with the same shuffles."""
    players, games = len(entrants), []
    for shift in range(players):
        seated = [entrants[(seat - shift) % players] for seat in range(players)]
        sources = [_source(seed, deal, "bot", shift, seat) for seat in range(players)]
        history, seconds = play_game(game, seated, options, _source(seed, deal, "chance"), sources)
        seats = tuple((number + shift) % players for number in range(players))
        games.append(Played(history, seconds, seats))
    return games


def play_deals(
    game: str, entrants: Sequence[Entrant], options: Mapping[str, Any], seed: int, deals: int
) -> Iterator[list[Played]]:
    options = GAMES[game].rules.usual_options | dict(options)
    return (play_deal(game, entrants, options, seed, deal) for deal in range(deals))


def _source(*path: object) -> Random:
    """Through a one-way hash, so that a bot's source tells nothing of the shuffles."""
    return Random(int.from_bytes(sha256(repr(path).encode()).digest()))
