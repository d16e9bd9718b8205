"""Playing a game's record through the rules."""

from games.registry import GAMES
from games.rules.entries import Json, quoted, read_number, read_text
from games.rules.errors import RecordError, RuleError, gettext_noop
from games.rules.game import Event, Game
from games.rules.history import History, read_line

FORMAT = 1
MAX_LOG_ENTRIES = 100_000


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
    name, options, log = read_game_name(record), read_options(record), record.get("log")
    if not isinstance(log, list):
        raise RuleError(gettext_noop('"log" must be a list.'))
    if len(log) > MAX_LOG_ENTRIES:
        raise RuleError(gettext_noop("A log holds at most %(most)d entries."), most=MAX_LOG_ENTRIES)
    return GAMES[name].rules.start(read_number(record, "players"), options), log


def read_game_name(data: Json) -> str:
    if (name := read_text(data, "game")) not in GAMES:
        raise RuleError(gettext_noop("Unknown game: %(name)s."), name=quoted(name))
    return name


def read_options(data: Json) -> Json:
    if not isinstance(options := data.get("options", {}), dict):
        raise RuleError(gettext_noop('"options" must be a JSON object.'))
    return options
