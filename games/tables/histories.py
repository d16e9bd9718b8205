"""From a table's log to its position."""

from games.rules import GAMES
from games.rules.history import History, read_line
from games.tables.memo import Memo
from games.tables.models import Table

_histories: Memo[History] = Memo(1024)


def history_of(table: Table) -> History:
    """The game at the version of this row, reading only the moves that this process lacks."""
    known = _histories.get(table.id)
    if known and known.version == table.version:
        return known
    history = known
    if not history or history.version > table.version:
        history = History(GAMES[table.game].start(table.players, table.options))
    lines = table.log.filter(number__gte=history.version, number__lt=table.version)
    for line in lines.values_list("entry", flat=True):
        history = history.then(*read_line(history.game, line))
    keep_history(table.id, history)
    return history


def keep_history(table_id: str, history: History) -> None:
    """Only for what is committed. Before the deal there is nothing to keep: options may change."""
    known = _histories.get(table_id)
    if history.version > (known.version if known else 0):
        _histories.put(table_id, history)
