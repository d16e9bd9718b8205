"""The place where an unhurried table offers another game, once it waits for someone else."""

from collections.abc import Sequence

from games.tables.models import Seat, Status, Table
from games.tables.pages.parts import Part


def next_game_parts(table: Table, held: Sequence[Seat]) -> list[Part]:
    """Sent empty, for next-game.js to fill: what it offers changes while this table does not."""
    if not (table.unhurried and held) or table.status in (Status.WAITING, Status.ABANDONED):
        return []
    if table.status == Status.FINISHED and not table.is_last_game:
        return []  # its screen leads on to the rest of the match
    free = all(seat.number != table.to_move or seat.replaced for seat in held)
    slot = "again" if table.status == Status.FINISHED else "banner"
    return [Part("next-game", "tables/_next_game.html", {"table_id": table.id, "free": free}, slot)]
