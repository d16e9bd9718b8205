"""One round in which as few players as possible have met before."""

from collections.abc import Sequence
from random import Random

from games.tournaments.pairing.history import History, at_smaller_tables
from games.tournaments.pairing.rounds import Round, Tables
from games.tournaments.pairing.swaps import EFFORT, rearranged


def among_strangers(
    field: Sequence[int], shape: Sequence[int], history: History, effort: int = EFFORT
) -> Round:
    waiting = list(field)
    Random(max(len(history.seats[player]) for player in field)).shuffle(waiting)
    # Somebody who has just entered should play before they sit out.
    bye = history.next_bye(sorted(waiting, key=lambda p: -len(history.seats[p])), shape)
    if bye is not None:
        waiting.remove(bye)
    waiting.sort(key=history.smaller.__getitem__)
    # The smaller tables choose first, among those who have had them least.
    tables = [_take_table(waiting, size, history) for size in reversed(shape)][::-1]
    if history.rematches(tables) or not _is_fair(tables, history):
        tables = rearranged(tables, history, effort=effort)
    return history.seated(tables, bye)


def _take_table(waiting: list[int], size: int, history: History) -> list[int]:
    table: list[int] = []
    known: set[int] = set()
    for _ in range(size):
        stranger = next((place for place, p in enumerate(waiting) if p not in known), 0)
        table.append(waiting.pop(stranger))
        known.update(history.met[table[-1]])
    return table


def _is_fair(tables: Tables, history: History) -> bool:
    chosen = sorted(history.smaller[player] for player in at_smaller_tables(tables))
    return chosen == sorted(history.smaller[p] for table in tables for p in table)[: len(chosen)]
