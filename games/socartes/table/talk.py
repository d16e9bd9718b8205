"""What was said at the table, as far back as a viewer is shown."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from games.rules.entries import Json
from games.socartes.table.speech import Exchange, exchanges
from games.socartes.table.wording import Wording, Words
from games.tables.game_app import TableInfo


@dataclass(frozen=True)
class Line:
    """One exchange, put into words only if it is drawn or told."""

    events: Exchange
    number: int  # from 1
    wording: Wording = field(compare=False)

    @cached_property
    def words(self) -> Words:
        return self.wording.of(self.events)


class Talk:
    def __init__(self, info: TableInfo, wording: Wording) -> None:
        self.info, self.wording = info, wording
        self.lines: list[Line] = []
        self.heard = 0
        # A spectator's history is as short as the first player's.
        self._reader = wording.voice.me or 0
        self._own_line: int | None = None  # the reader's last move, while their turn lasts

    def hear(self, events: Sequence[Json]) -> None:
        for exchange in exchanges(events):
            # Giving a card is part of the other player's turn.
            if exchange[0]["type"] != "gave" and not self.info.whole_history:
                self._forget_when_turn_ends(exchange[0]["seat"])
            self.heard += 1
            self.lines.append(Line(exchange, self.heard, self.wording))

    def latest(self, events: Sequence[Json]) -> list[Line]:
        """The lines of the events last heard, less any that are already forgotten."""
        count = sum(1 for _ in exchanges(events))
        return self.lines[-count:] if count else []

    def _forget_when_turn_ends(self, mover: int) -> None:
        if mover == self._reader:
            self._own_line = len(self.lines)
        elif self._own_line is not None:
            del self.lines[: self._own_line]
            self._own_line = None
