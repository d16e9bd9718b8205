"""A table of Soft poker, as one viewer sees it."""

import json
from collections.abc import Sequence
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.rules.entries import Json, Seat
from games.rules.game import Game, Result
from games.soft_poker.rules import SoftPoker, Stake, View
from games.soft_poker.rules.round import Round
from games.soft_poker.rules.view import SeenRound
from games.soft_poker.table.faces import Face, face_of
from games.soft_poker.table.showdown import Showdown
from games.soft_poker.table.speech import Voice, chips_in_words
from games.soft_poker.table.sums import Sum, prospects
from games.tables.game_app import Scene, TableInfo, Told, Turn
from games.tables.pages.parts import Part
from games.tables.players import Player, whose_turn


class SoftPokerScene(Scene):
    layout = "soft_poker/table.html"

    def __init__(self, info: TableInfo, seat: Seat | None) -> None:
        super().__init__(info, seat)
        self.view = View(len(info.names))
        self.voice = Voice(info.names.__getitem__, seat)
        self.said: list[str] = []  # in this round
        self.told: list[Told] = []  # one for each event, with no words if there are none to hear
        self.last_showdown: dict[str, object] = {}  # its template's context
        self.uncovered: Round | None = None

    def see(self, events: Sequence[Json]) -> None:
        for event in events:
            self.view.see(event)
            self.told.append(Told(len(self.told), *self.voice.tell(event, self.view.round)))
            if event["type"] == "round":
                self.said = []
            elif event["type"] == "showdown":
                self.last_showdown = self._worded(Showdown.of(self.view.round))
            elif event["type"] != "dealt" and not event.get("forced"):
                self.said.append(self.told[-1].words)

    def uncover(self, position: Game) -> None:
        assert isinstance(position, SoftPoker)
        self.uncovered = position.round

    def parts(self, turn: Turn) -> list[Part]:
        now = self.view.round
        heading = {
            "number": now.number,
            "rounds": len(turn.players) - 1,
            "earlier": bool(self.last_showdown),
        }
        return [
            *(self._seat(player, turn) for player in turn.around(self.seat)),
            *self._board(),
            Part("round", "soft_poker/_round.html", heading),
            Part("talk", "soft_poker/_talk.html", {"round": now.number}, lines=tuple(self.said)),
            Part("prompt", "soft_poker/_prompt.html", self._prompt(turn)),
            Part("pair", "soft_poker/_pair.html", self._pair()),
            Part("moves", "soft_poker/_moves.html", self._moves(turn)),
            self._showdown_part("sheets"),
        ]

    def interlude(self) -> list[Part]:
        return [self._showdown_part("scene")]

    def ending(self, result: Result) -> list[Part]:
        return [Part("verdict", "soft_poker/_verdict.html", {}), self._showdown_part("ending")]

    def score(self, seat: Seat, result: Result) -> str:
        return chips_in_words(result.scores[seat])

    def landmark(self, events: Sequence[Json]) -> str:
        if events[0]["type"] == "round":
            return _("Round %(number)s") % events[0]
        return _("Showdown") if events[-1]["type"] == "showdown" else ""

    def cues(self, events: Sequence[Json]) -> str:
        if events and events[-1]["type"] == "showdown":
            cues: list[dict[str, object]] = [{"acting": "showdown", "sound": "special"}]
        else:
            rounds = [number for number, event in enumerate(events) if event["type"] == "round"]
            cues = [cue for event in events[max(rounds, default=0) :] if (cue := self._cue(event))]
        return render_to_string("soft_poker/_cues.html", {"cues": cues}) if cues else ""

    def narration(self, events: Sequence[Json]) -> list[Told]:
        return [told for told in self.told[len(self.told) - len(events) :] if told.words]

    def recount(self, events: Sequence[Json]) -> str:
        lines = [
            (
                told.words,
                seat := event.get("seat"),
                "" if seat is None else self.info.avatars[seat],
                face_of(event.get("card") or event.get("final")),
            )
            for event, told in zip(events, self.told[-len(events) :], strict=True)
            if told.words and event["type"] != "showdown"
        ]
        said = Part("recounted", "soft_poker/_recounted.html", {"lines": lines}).render()
        return said + self._showdown_part("").render() if events[-1]["type"] == "showdown" else said

    def hand_in_words(self) -> list[str]:
        pair = self._pair()
        return self.voice.hand(pair["sum"], taken=pair["taken"]) if pair else []

    def table_in_words(self) -> list[str]:
        return self.voice.table(self.view)

    def _seat(self, player: Player, turn: Turn) -> Part:
        now, seat = self.view.round, player.number
        other = seat != self.seat  # one's own cards are in another part
        context = {
            "out": seat not in now.seats,
            "chips": self.view.chips[seat],
            "stake": now.stakes.get(seat),
            "hand": face_of(now.hands.get(seat)) if other else None,
            "taken": face_of(now.taken.get(seat)) if other else None,
            "waiting": other and seat in now.waiting,
        }
        return turn.seat_part(player, self.seat, "soft_poker/_seat.jinja", context)

    def _board(self) -> list[Part]:
        now, parts = self.view.round, []
        known = self.uncovered.table if self.uncovered else now.turned
        for number in range(now.table_size):
            card = known[number] if number < len(known) else None
            context = {
                "face": face_of(card),
                "unturned": number >= len(now.turned),
                "offered": number == len(now.turned) - 1 and not _all_paired(now),
                "takers": [
                    (seat, *self.info.players[seat])
                    for seat, taken in now.taken.items()
                    if taken == card
                ],
            }
            parts.append(Part(f"table-card-{number}", "soft_poker/_place.html", context, "board"))
        final = {"face": face_of((self.uncovered or now).final), "unturned": not now.final}
        return [*parts, Part("final", "soft_poker/_final.html", final)]

    def _prompt(self, turn: Turn) -> dict[str, object]:
        mover = "" if turn.to_move is None else whose_turn(turn.players[turn.to_move].name)
        staking = _all_paired(self.view.round)
        return turn.prompt(self.seat) | {"staking": staking, "whose_turn": mover}

    def _pair(self) -> dict[str, Any]:
        """The viewer's pair, or the one that the card on offer would make."""
        now = self.view.round
        if self.seat is None or self.seat not in now.seats:
            return {}
        hand, table = now.hands[self.seat], now.taken.get(self.seat, now.turned[-1])
        return {
            "sum": Sum(hand, table, now.final),
            "prospects": [] if now.final else prospects(hand, table, now.unseen),
            "taken": self.seat in now.taken,
            "refused": self.seat in now.waiting,
        }

    def _moves(self, turn: Turn) -> dict[str, object]:
        now = self.view.round
        if self.seat not in now.seats:
            return {}
        moves = {
            str(move.chips) if isinstance(move, Stake) else move.type: json.dumps(move.to_json())
            for move in turn.legal
        }
        to_come = now.cards_to_come if moves else None  # or those who wait would be sent it again
        return {"moves": moves, "staking": _all_paired(now), "to_come": to_come}

    def _showdown_part(self, slot: str) -> Part:
        return Part("showdown", "soft_poker/_showdown.html", self.last_showdown, slot)

    def _worded(self, showdown: Showdown) -> dict[str, object]:
        return {
            "showdown": showdown,
            "hands": [(hand, *self.info.players[hand.seat]) for hand in showdown.hands],
            "verdict": self.voice.verdict(showdown),
            "final_up": self.info.setup.options.get("final_card") == "up",
            "seat": self.seat,
        }

    def _cue(self, event: Json) -> dict[str, object] | None:
        turned = self.view.round.turned
        match event["type"]:
            case "dealt" if event["seat"] == self.seat:
                return {"acting": "my-card"}
            case "dealt":
                return {"start": "board", "end": f"seat-{event['seat']}"}
            case "turned":
                return {"acting": f"table-card-{turned.index(event['card'])}"}
            case "took":
                start = f"table-card-{turned.index(event['card'])}"
                return {"start": start, "end": f"seat-{event['seat']}", "face": Face(event["card"])}
            case "staked":
                return {"acting": f"stake-{event['seat']}", "sound": "chip"}
        return None


def _all_paired(now: SeenRound) -> bool:
    return len(now.taken) == len(now.seats)
