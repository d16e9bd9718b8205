"""A bot as a program: JSON lines in, a move out for each turn."""

import json
from collections.abc import Iterator
from random import Random
from typing import IO, Any

from games.bots.arena import Entrant
from games.records import read_game_name, read_options
from games.registry import GAMES
from games.rules.entries import Json, Move, quoted, quoted_line, read_entry, read_number, read_text
from games.rules.errors import RuleError, gettext_noop

MAX_LINE_BYTES = 1_000_000


class LineError(Exception):
    def __init__(self, cause: RuleError, line: int) -> None:
        super().__init__(str(cause))
        self.cause = cause
        self.line = line  # from 1


def answers(level: str, stream: IO[bytes]) -> Iterator[Move]:
    """A move for each turn, before the next line is read. A bad line raises `LineError`."""
    seated = None
    for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE_BYTES + 1), b""), 1):
        if line.isspace():
            continue
        try:
            message = _read_message(line)
            if message["type"] == "start":
                seated = _SeatedBot(level, message)
            elif seated:
                yield seated.answer(message)
            else:
                raise RuleError(gettext_noop('A "start" must come before the first "turn".'))
        except RuleError as error:
            raise LineError(error, number) from None


def _read_message(line: bytes) -> Json:
    if len(line) > MAX_LINE_BYTES:
        template = gettext_noop("A line is at most %(size)d MB.")
        raise RuleError(template, size=MAX_LINE_BYTES // 10**6)
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        template = gettext_noop("This is not a JSON object: %(text)s")
        raise RuleError(template, text=quoted_line(line))
    if (kind := read_text(message, "type")) not in ("start", "turn"):
        template = gettext_noop('"type" must be "start" or "turn", not %(name)s.')
        raise RuleError(template, name=quoted(kind))
    return message


class _SeatedBot:
    """One seat at one game."""

    def __init__(self, level: str, start: Json) -> None:
        game = read_game_name(start)
        seat, players = read_number(start, "seat"), read_number(start, "players")
        options = GAMES[game].rules.usual_options | read_options(start)
        self.kinds = GAMES[game].rules.start(players, options).move_kinds()
        if not 0 <= seat < players:
            raise RuleError(gettext_noop("This game has no seat %(number)d."), number=seat)
        if (seed := start.get("seed")) is not None and type(seed) is not int:
            raise RuleError(gettext_noop('"%(field)s" must be a whole number.'), field="seed")
        self.bot = Entrant.of_level(game, level).make(seat, players, options, Random(seed))

    def answer(self, turn: Json) -> Move:
        events = _read_objects(turn, "events")
        legal = [read_entry(each, self.kinds) for each in _read_objects(turn, "legal")]
        if not legal:
            raise RuleError(gettext_noop('"legal" holds no move.'))
        # Bots trust their events, so one that no game could give may raise anything.
        for number, event in enumerate(events):
            try:
                self.bot.see(event)
            except Exception as error:
                template = gettext_noop("Event %(number)d does not fit this game (%(cause)s).")
                raise RuleError(template, number=number, cause=repr(error)[:80]) from None
        try:
            return legal[legal.index(self.bot.choose(list(legal)))]
        except Exception as error:
            template = gettext_noop('"legal" does not fit the events so far (%(cause)s).')
            raise RuleError(template, cause=repr(error)[:80]) from None


def _read_objects(message: Json, name: str) -> list[Any]:
    value = message.get(name)
    if not isinstance(value, list) or not all(isinstance(each, dict) for each in value):
        raise RuleError(gettext_noop('"%(field)s" must be a list of JSON objects.'), field=name)
    return value
