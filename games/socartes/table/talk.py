"""What was said at the table, put into words once for all the viewers who would read the same."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from weakref import WeakValueDictionary

from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from games.rules.entries import Json
from games.socartes.rules.view import card_passage
from games.socartes.table.speech import Exchange, exchanges
from games.socartes.table.table_voice import TableVoice
from games.tables.game_app import TableInfo
from games.tables.pages.rendering import Renderer
from games.tables.storage.cache import BoundedCache

KEPT = 8  # a table's pages all hear of a move at about the same time


class Words(NamedTuple):
    html: str
    story: str
    in_brief: str  # as the page shows it once it is no longer the latest


class Dialogue(NamedTuple):
    """What is said aloud, and so the same for all."""

    request: str
    answer: str
    with_speakers: list[str]


class _Recent:
    """The latest exchanges of one table, by all else that their words depend on."""

    def __init__(self) -> None:
        self.words, self.dialogues = BoundedCache[Words](KEPT), BoundedCache[Dialogue](KEPT)


_recent_at = WeakValueDictionary[Hashable, _Recent]()


class Wording:
    def __init__(self, info: TableInfo, voice: TableVoice, renderer: Renderer) -> None:
        self.players, self.voice, self.renderer = info.players, voice, renderer
        self.spectator = TableVoice(info, voice.faces, None)
        manner = (voice.by_clue, voice.by_answer, voice.language)
        table = (*self.players, *info.setup.families, *manner)
        self._recent = _recent_at.setdefault(table, _Recent())

    def of(self, exchange: Exchange) -> Words:
        """The key holds the events as this viewer saw them, so no secret is ever shared."""
        involved = any(self.voice.me in (event["seat"], event.get("target")) for event in exchange)
        voice = self.voice if involved else self.spectator
        key = (voice.me, *[tuple(event.items()) for event in exchange])
        if not (words := self._recent.words.get(key)):
            self._recent.words.put(key, words := self._words(exchange, voice))
        return words

    def _words(self, exchange: Exchange, voice: TableVoice) -> Words:
        move = exchange[0]
        request, answer, with_speakers = self._dialogue(exchange)
        gist, consequences = voice.gist(exchange), voice.consequences(exchange)
        noteworthy = _is_noteworthy(exchange)
        passages = filter(None, map(card_passage, exchange))
        context = {
            "move": move,
            "players": self.players,
            "gist": gist,
            "request": request,
            "answer": answer,
            "consequences": consequences,
            "noteworthy": noteworthy,
            "lucky": any(event.get("lucky") for event in exchange),
            "loss": any(loser == voice.me for loser, _ in passages),
        }
        in_brief = []
        if gist and "target" in move:
            refusal = [] if move.get("hit", True) else [conditional_escape(answer)]
            in_brief = [
                voice.fill("%(gist)s.", gist=gist),
                *refusal,
                *(consequences if noteworthy else []),
            ]
        return Words(
            self.renderer.render("socartes/_line.jinja", context),
            SafeString(" ".join([*with_speakers, *consequences])),
            SafeString(" ".join(in_brief)),
        )

    def _dialogue(self, exchange: Exchange) -> Dialogue:
        move, voice = exchange[0], self.spectator
        key = (*move.items(), *[event["type"] for event in exchange])
        if not (dialogue := self._recent.dialogues.get(key)):
            request, answer = voice.request(move), voice.answer(exchange)
            dialogue = Dialogue(request, answer, voice.dialogue(move, request, answer))
            self._recent.dialogues.put(key, dialogue)
        return dialogue


def _is_noteworthy(exchange: Exchange) -> bool:
    """Whether its consequences stay on show once it is no longer the latest."""
    return any(
        event["type"] in ("laid", "stole", "gave") or (event["type"] == "drew" and event["card"])
        for event in exchange
    )


@dataclass(frozen=True)
class Line:
    """One exchange, put into words only if it is rendered or told."""

    events: Exchange
    number: int  # from 1
    wording: Wording = field(compare=False)

    @cached_property
    def words(self) -> Words:
        return self.wording.of(self.events)


class Talk:
    """The exchanges as far back as a viewer is shown."""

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
