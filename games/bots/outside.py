"""Anybody's own engine, entered in the arena as a bot."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from random import Random
from typing import Any

from games.bots.arena import BotError, Entrant
from games.bots.bot import Bot
from games.bots.program import MAX_LINE_BYTES, Program
from games.registry import GAMES
from games.rules.entries import Json, Move, Seat, quoted_line, read_entry
from games.rules.errors import RuleError, gettext_noop

PREFIX = "exec:"


@contextmanager
def outside_entrant(game: str, command: str, timeout: float) -> Iterator[Entrant]:
    """One process for all its games. Whatever it does wrong raises `BotError`."""
    engine, finished = _Engine(game, command, timeout), False
    try:
        yield Entrant(engine.name, partial(_OutsideBot, engine))
        finished = True
    finally:
        engine.program.close(patiently=finished)


class _Engine:
    def __init__(self, game: str, command: str, timeout: float) -> None:
        self.name, self.game, self.timeout = PREFIX + command, game, timeout
        if not command.strip():
            raise self._fault(gettext_noop("“%(bot)s” must be followed by a command."))
        try:
            self.program = Program(command)
        except (OSError, ValueError) as error:
            template = gettext_noop("“%(bot)s” cannot be started: %(cause)s")
            raise self._fault(template, cause=getattr(error, "strerror", error)) from None

    def start(self, **terms: object) -> None:
        self.program.send(json.dumps({"type": "start", "game": self.game, **terms}))

    def ask(self, events: list[Json], legal: Sequence[Move]) -> Move:
        line = self._exchange(
            {"type": "turn", "events": events, "legal": [move.to_json() for move in legal]}
        )
        try:
            entry = read_entry(json.loads(line), GAMES[self.game].rules.entry_kinds)
        except (ValueError, RecursionError, RuleError):
            template = gettext_noop("“%(bot)s” answered something that is not a move: %(text)s")
            raise self._fault(template, text=quoted_line(line)) from None
        if not isinstance(entry, Move) or entry not in legal:
            template = gettext_noop("“%(bot)s” played an illegal move: %(move)s")
            raise self._fault(template, move=json.dumps(entry.to_json())[:200])
        return entry

    def _exchange(self, turn: Json) -> bytes:
        if line := self.program.unasked():
            template = gettext_noop("“%(bot)s” wrote a line that answers no turn: %(text)s")
            raise self._fault(template, text=quoted_line(line))
        if line is None:
            self.program.send(json.dumps(turn))
            try:
                line = self.program.receive(self.timeout)
            except TimeoutError:
                template = gettext_noop(
                    "“%(bot)s” did not answer within %(seconds)s s. "
                    "Check that it reads its input and flushes each line, or raise --timeout."
                )
                raise self._fault(template, seconds=f"{self.timeout:g}") from None
        if not line:
            raise self._ending()
        if len(line) >= MAX_LINE_BYTES:
            template = gettext_noop("“%(bot)s” wrote a line of over %(size)d kB.")
            raise self._fault(template, size=MAX_LINE_BYTES // 1000)
        return line

    def _ending(self) -> BotError:
        if (status := self.program.close(patiently=True)) is None:
            return self._fault(gettext_noop("“%(bot)s” closed its output without answering."))
        if words := self.program.last_words():
            template = gettext_noop("“%(bot)s” stopped with status %(status)d, saying: %(text)s")
            return self._fault(template, status=status, text=words)
        return self._fault(gettext_noop("“%(bot)s” stopped with status %(status)d."), status=status)

    def _fault(self, template: str, **blanks: object) -> BotError:
        return BotError(template, bot=self.name, **blanks)


class _OutsideBot(Bot):
    def __init__(
        self, engine: _Engine, seat: Seat, players: int, options: Mapping[str, Any], source: Random
    ) -> None:
        super().__init__(seat, players, options, source)
        self.engine = engine
        self.events: list[Json] = []
        # 31 bits fit an integer of any language.
        engine.start(seat=seat, players=players, options=dict(options), seed=source.getrandbits(31))

    def see(self, event: Json) -> None:
        self.events.append(event)

    def choose(self, legal: Sequence[Move]) -> Move:
        events, self.events = self.events, []
        return self.engine.ask(events, legal)
