"""Game records: reading a file of them, and playing one through the rules."""

import codecs
import json
import re
from collections.abc import Iterator

from games.rules import GAMES
from games.rules.entries import quoted, read_number, read_text
from games.rules.errors import RuleError, gettext_noop
from games.rules.game import Event, Game
from games.rules.history import History, read_line

FORMAT = 1
MAX_FILE_BYTES = 100_000_000
MAX_FILE_LINES = 2_000_000
MAX_RECORD_BYTES = 20_000_000
MAX_LOG_ENTRIES = 100_000

_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')


class RecordError(Exception):
    def __init__(self, cause: RuleError, entry: int | None = None) -> None:
        super().__init__(str(cause))
        self.cause = cause
        self.entry = entry  # None when the fault is outside the log


def split_records(content: bytes) -> Iterator[object]:
    """Each JSON value of a file, or a `RecordError` in the place of a broken one."""
    utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # Only fields that the rules ignore can hold anything but ASCII.
    text = content.decode("utf-16" if utf16 else "utf-8", errors="replace")
    if "\0" in text[:1000] and "{" not in text[:10]:
        yield RecordError(
            RuleError(gettext_noop("This is not a text file, so it holds no record."))
        )
        return
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Files joined end to end each bring their BOM.
    lines = [line.lstrip("\ufeff").rstrip() for line in text.split("\n")]
    start = 0
    while start < len(lines):
        if not lines[start]:
            start += 1
            continue
        end = _end_of_value(lines, start)
        yield from _records_in("\n".join(lines[start:end]), start)
        start = end


def _records_in(text: str, lines_before: int) -> list[object]:
    if len(text) > MAX_RECORD_BYTES:
        template = gettext_noop("What starts at line %(line)d is over the limit of %(size)d MB.")
        cause = RuleError(template, line=lines_before + 1, size=MAX_RECORD_BYTES // 10**6)
        return [RecordError(cause)]
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        return [RecordError(_why_broken(error, text, lines_before))]
    return value if isinstance(value, list) and value and isinstance(value[0], dict) else [value]


def _why_broken(error: Exception, text: str, lines_before: int) -> RuleError:
    line = lines_before + getattr(error, "lineno", 1)
    if not isinstance(error, json.JSONDecodeError):
        template = gettext_noop("Line %(line)d has JSON nested too deep, or an endless number.")
        return RuleError(template, line=line)
    if error.pos == len(text) or error.msg.startswith("Unterminated"):
        return RuleError(
            gettext_noop("Line %(line)d is not valid JSON: it is cut short."), line=line
        )
    template = gettext_noop("Line %(line)d is not valid JSON, at column %(column)d.")
    return RuleError(template, line=line, column=error.colno)


def _end_of_value(lines: list[str], start: int) -> int:
    """Where its brackets close. A line that was cut short must not swallow the next record."""
    first, depth = lines[start].lstrip(), 0
    for number in range(start, len(lines)):
        if number > start and not _continues(first, lines[number]):
            return number
        if len(lines[number]) > MAX_RECORD_BYTES:
            return number + 1  # it will be refused unread
        bare = _STRING.sub("", lines[number])
        depth += sum(map(bare.count, "{[")) - sum(map(bare.count, "]}"))
        if depth <= 0:
            return number + 1
    return len(lines)


def _continues(first: str, line: str) -> bool:
    if first in ("{", "["):  # pretty-printed
        return first == "[" or not line.startswith('{"')
    return line.startswith((" ", "\t", '"', "]", "}"))


def replay(record: object) -> History:
    """Plays a record to the end of its log, or raises `RecordError`."""
    try:
        game, log = _open(record)
    except RuleError as error:
        raise RecordError(error) from None
    events: list[Event] = []
    for number, line in enumerate(log):
        try:
            game, happened = game.play(*read_line(game, line))
        except RuleError as error:
            raise RecordError(error, number) from None
        events += happened
    return History(game, tuple(events), len(log))


def _open(record: object) -> tuple[Game, list[object]]:
    if not isinstance(record, dict):
        raise RuleError(gettext_noop("A record must be a JSON object."))
    if (version := read_number(record, "format")) != FORMAT:
        raise RuleError(gettext_noop("Unknown record format: %(name)s."), name=quoted(version))
    if (name := read_text(record, "game")) not in GAMES:
        raise RuleError(gettext_noop("Unknown game: %(name)s."), name=quoted(name))
    options, log = record.get("options", {}), record.get("log")
    if not isinstance(options, dict):
        raise RuleError(gettext_noop('"options" must be a JSON object.'))
    if not isinstance(log, list):
        raise RuleError(gettext_noop('"log" must be a list.'))
    if len(log) > MAX_LOG_ENTRIES:
        raise RuleError(gettext_noop("A log holds at most %(most)d entries."), most=MAX_LOG_ENTRIES)
    return GAMES[name].start(read_number(record, "players"), options), log
