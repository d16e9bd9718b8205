"""From a table's log to its position."""

from itertools import groupby

from games.registry import GAMES
from games.rules.history import History, read_line
from games.tables.models import Table
from games.tables.storage.cache import BoundedCache

_histories: BoundedCache[History] = BoundedCache(1024)


def history_of(table: Table) -> History:
    """The game at the version of this row, reading only the moves that this process lacks."""
    known = _histories.get(table.id)
    if known and known.version == table.version:
        return known
    history = known
    if not history or history.version > table.version:
        history = History(table.first_position())
    lines = table.log.filter(number__gte=history.version, number__lt=table.version)
    for line in lines.values_list("entry", flat=True):
        history = history.then(*read_line(history.game, line))
    keep_history(table.id, history)
    return history


def keep_history(table_id: str, history: History) -> None:
    """Caches a committed history. Not an empty one: options may change before the deal."""
    known = _histories.get(table_id)
    if history.version > (known.version if known else 0):
        _histories.put(table_id, history)


def all_have_played(table: Table) -> bool:
    """Whether the turn has gone all round the table. It may have skipped a seat with no card."""
    own = {kind.type for kind in GAMES[table.game].rules.move_kinds() if not kind.is_reply}
    lines = table.log.values_list("entry", flat=True)
    turns = groupby(line["seat"] for line in lines if line["type"] in own)
    return len(list(turns)) >= table.players
