"""A position of Soft poker: its rounds, and who is still in."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from games.rules.entries import (
    Card,
    Entry,
    Lot,
    Move,
    Seat,
    Shuffle,
    against_shuffle,
    quoted,
    shuffling,
)
from games.rules.errors import RuleError, gettext_noop
from games.rules.game import Event, Game, Result, places_by
from games.soft_poker.rules.cards import PACK
from games.soft_poker.rules.moves import STAKES, STARTING_CHIPS, Stake, Take, Wait
from games.soft_poker.rules.round import Round
from games.soft_poker.rules.scoring import total

FINAL_CARD_OPTIONS = ("down", "up")


@dataclass(frozen=True, slots=True)
class SoftPoker(Game):
    name = "soft-poker"
    table_sizes = range(3, 5)
    entry_kinds = (Take, Wait, Stake, Shuffle)
    usual_options = {"final_card": "down"}

    players: int
    final_up: bool
    chips: tuple[int, ...]
    out: tuple[Seat, ...] = ()  # in the order eliminated
    round: Round | None = None  # the latest, which stays after its showdown until the next deal
    to_move: Seat | None = None
    over: bool = False

    @classmethod
    def _start(cls, players: int, options: Mapping[str, Any]) -> Self:
        if (final_card := options.get("final_card", "down")) not in FINAL_CARD_OPTIONS:
            template = gettext_noop('"final_card" must be "down" or "up", not %(name)s.')
            raise RuleError(template, name=quoted(final_card))
        return cls(players, final_card == "up", (STARTING_CHIPS,) * players)

    def lot(self) -> Lot | None:
        return shuffling(PACK) if self.to_move is None and not self.over else None

    def legal(self) -> list[Move]:
        if self.to_move is None:
            return []
        return [move for move in (Take(), Wait(), *map(Stake, STAKES)) if not self._against(move)]

    def standing(self) -> Result:
        merits = [
            (self.out.index(seat), 0) if seat in self.out else (self.players, chips)
            for seat, chips in enumerate(self.chips)
        ]
        return Result(places_by(merits), self.chips)

    def progress(self) -> float:
        return len(self.out) / (self.players - 1)

    def _against(self, entry: Entry) -> RuleError | None:
        """Why an entry that comes in its turn may not be played, or None."""
        choosing = bool(self.round and self.round.undecided)
        match entry:
            case Shuffle(cards):
                return against_shuffle(cards, PACK)
            case Stake() if choosing:
                return RuleError(gettext_noop("Nobody stakes until everyone has a pair."))
            case Stake(chips) if chips not in STAKES:
                template = gettext_noop("A stake is 1 to 5 chips, not %(name)s.")
                return RuleError(template, name=quoted(chips))
            case Take() | Wait() if not choosing:
                template = gettext_noop("%(seat)s has a pair, and must now stake.")
                return RuleError(template, seat=self.to_move)
            case Take() | Wait() | Stake():
                return None
        return RuleError(gettext_noop("%(name)s cannot be played now."), name=quoted(entry.type))

    def _play(self, entry: Entry) -> tuple[Self, list[Event]]:
        if objection := self._against(entry):
            raise objection
        if isinstance(entry, Shuffle):
            after, events = self._deal(entry.cards)
        else:
            assert self.round
            if isinstance(entry, Stake):
                after, events = self.round.stake(entry.chips)
            else:
                after, events = self.round.decide(take=isinstance(entry, Take))
        if after.to_move is not None:
            return replace(self, round=after, to_move=after.to_move), events
        position, showdown = self._show_down(after)
        return position, [*events, showdown]

    def _deal(self, cards: tuple[Card, ...]) -> tuple[Round, list[Event]]:
        order = (*self.round.seats[1:], self.round.seats[0]) if self.round else range(self.players)
        seats, number = tuple(seat for seat in order if seat not in self.out), len(self.out) + 1
        dealt = Round.deal(number, seats, cards)
        opening = {
            "type": "round",
            "number": number,
            "seats": list(seats),
            "table": len(dealt.table),
            "final": dealt.final if self.final_up else None,
        }
        hands = [
            Event({"type": "dealt", "seat": seat}, {"card": card}, [seat])
            for seat, card in zip(seats, dealt.hands, strict=True)
        ]
        after, turned = dealt.go_on()
        return after, [Event(opening), *hands, *turned]

    def _show_down(self, ended: Round) -> tuple[Self, Event]:
        hands = dict(zip(ended.seats, ended.hands, strict=True))
        stakes = dict(zip(ended.seats, ended.stakes, strict=True))
        totals = {
            seat: total(hands[seat], taken, ended.final)
            for seat, taken in zip(ended.seats, ended.taken, strict=True)
            if taken
        }
        winner, *losers = sorted(hands, key=lambda seat: (totals[seat], PACK.index(hands[seat])))
        chips = list(self.chips)
        for loser in losers:
            won = min(stakes[winner], stakes[loser])
            chips[loser] -= won
            chips[winner] += won
        showdown = {
            "type": "showdown",
            "final": ended.final,
            "winner": winner,
            "eliminated": losers[-1],
            "chips": chips,
            "hands": [hands.get(seat) for seat in range(self.players)],
            "totals": [totals.get(seat) for seat in range(self.players)],
        }
        out, over = (*self.out, losers[-1]), len(losers) == 1
        position = replace(self, chips=tuple(chips), out=out, round=ended, to_move=None, over=over)
        return position, Event(showdown)
