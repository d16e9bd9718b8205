"""What was said at the table, as far back as a viewer is shown."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from games.boxes.socartes.speech import Exchange, exchanges
from games.boxes.socartes.table_voice import TableVoice
from games.rules.entries import Json
from games.rules.socartes.view import card_passage
from games.tables.box import Setting
from games.tables.drawing import draw


@dataclass(frozen=True)
class Line:
    """One exchange, put into words only if it is drawn."""

    events: Exchange
    voice: TableVoice = field(compare=False)
    setting: Setting = field(compare=False)
    number: int = 0  # from 1

    @cached_property
    def html(self) -> str:
        return draw("socartes/_line.jinja", {"line": self})

    @property
    def story(self) -> str:
        dialogue = self.voice.dialogue(self.move, self.request, self.answer)
        return SafeString(" ".join([*dialogue, *self.consequences]))

    @property
    def in_brief(self) -> str:
        """As the page shows it once it is no longer the latest."""
        if "target" not in self.move or not self.gist:
            return ""
        refusal = [] if self.move.get("hit", True) else [conditional_escape(self.answer)]
        consequences = self.consequences if self.noteworthy else []
        return SafeString(" ".join([f"{self.gist}.", *refusal, *consequences]))

    @property
    def move(self) -> Json:
        return self.events[0]

    @property
    def speaker(self) -> tuple[str, str]:
        return self.setting.players[self.move["seat"]]

    @property
    def listener(self) -> tuple[str, str] | None:
        return self.setting.players[self.move["target"]] if "target" in self.move else None

    @cached_property
    def request(self) -> str:
        return self.voice.request(self.move)

    @cached_property
    def answer(self) -> str:
        return self.voice.answer(self.events)

    @cached_property
    def consequences(self) -> list[str]:
        return self.voice.consequences(self.events)

    @cached_property
    def gist(self) -> str:
        return self.voice.gist(self.events)

    @property
    def loss(self) -> bool:
        """Whether the viewer lost a card by it."""
        passages = filter(None, map(card_passage, self.events))
        return any(loser == self.voice.me for loser, _ in passages)

    @property
    def noteworthy(self) -> bool:
        """Whether its consequences stay on show once it is no longer the latest."""
        return any(
            event["type"] in ("laid", "stole", "gave")
            or (event["type"] == "drew" and event["card"])
            for event in self.events
        )


class Talk:
    def __init__(self, setting: Setting, voice: TableVoice) -> None:
        self.setting, self.voice = setting, voice
        self.lines: list[Line] = []
        self.heard = 0
        # A spectator's history is as short as the first player's.
        self._reader = voice.me or 0
        self._own_line: int | None = None  # the reader's last move, while their turn lasts

    def hear(self, events: Sequence[Json]) -> None:
        for exchange in exchanges(events):
            # Giving a card is part of the other player's turn.
            if exchange[0]["type"] != "gave" and not self.setting.whole_history:
                self._forget_when_turn_ends(exchange[0]["seat"])
            self.heard += 1
            self.lines.append(Line(exchange, self.voice, self.setting, self.heard))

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
