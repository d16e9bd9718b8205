"""A seat's totals and chips, split into what came from luck and what from its decisions.

Through a round, the total that a seat can expect moves with each card that it sees and each choice
that it makes. Every move is booked to its cause, so the parts add up to the total. A card's part is
its worth less the mean worth of the cards that could have come, so luck averages zero. A choice's
part is fixed before the next card is seen.
"""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, field, replace
from functools import cache
from statistics import fmean
from typing import Self

import numpy as np

from games.rules.entries import Json, Move, Seat
from games.soft_poker.bots.choosing import weigh_choice
from games.soft_poker.bots.staking import weigh_stakes
from games.soft_poker.bots.totals import CARDS, PLACE, Floats, final_effects, pair_values
from games.soft_poker.bots.tracker import Tracker
from games.soft_poker.rules import Take, Wait
from games.soft_poker.table.showdown import Showdown
from games.tables.game_app.figures import Moment


@dataclass(slots=True)
class Points:
    """What makes a total. Lower is better."""

    ordinary: float = 0  # the mean total of a player who chooses blindly
    cards: float = 0  # the card in hand, and the table cards offered
    choices: float = 0
    not_chosen: float = 0  # the choices of a bot or the clock
    final: float = 0

    @property
    def luck(self) -> float:
        return self.cards + self.final

    @property
    def total(self) -> int:
        return round(sum(astuple(self)))

    def rounded(self) -> "Points":
        """The cards take up the rounding, so that no outcome touches the choices."""
        whole = Points(*map(round, astuple(self)))
        whole.cards += self.total - whole.total
        return whole


@dataclass(slots=True)
class Chips:
    """What makes the chips won or lost."""

    stakes: float = 0  # on average, beside a blind stake
    not_chosen: float = 0  # the stakes of a bot or the clock
    rest: float = 0  # who won the round and what the others staked: not luck alone

    @property
    def gain(self) -> int:
        return round(sum(astuple(self)))

    def rounded(self) -> "Chips":
        stakes, not_chosen = round(self.stakes), round(self.not_chosen)
        return Chips(stakes, not_chosen, self.gain - stakes - not_chosen)


@dataclass(slots=True)
class Split:
    """Of a round, or of several added up."""

    points: Points = field(default_factory=Points)
    chips: Chips = field(default_factory=Chips)
    choosers: list[bool] = field(default_factory=list)  # whether a person made each choice
    stakers: list[bool] = field(default_factory=list)  # and each stake
    # What a person gave up beside the best moves. A poor move can still beat a blind one.
    missed_points: float = 0
    missed_chips: float = 0

    def rounded(self) -> "Split":
        return replace(
            self,
            points=self.points.rounded(),
            chips=self.chips.rounded(),
            missed_points=round(self.missed_points),
            missed_chips=round(self.missed_chips),
        )

    @classmethod
    def sum_of(cls, splits: Sequence[Self]) -> Self:
        return cls(
            Points(*map(sum, zip(*(astuple(split.points) for split in splits), strict=True))),
            Chips(*map(sum, zip(*(astuple(split.chips) for split in splits), strict=True))),
            [chosen for split in splits for chosen in split.choosers],
            [chosen for split in splits for chosen in split.stakers],
            sum(split.missed_points for split in splits),
            sum(split.missed_chips for split in splits),
        )


def split_rounds(
    seat: Seat, players: int, moments: Iterable[Moment]
) -> list[tuple[Showdown, Split]]:
    """Each round that the seat played to its showdown."""
    tracker, rounds = Tracker(seat, players), []
    playing = None
    for event, chosen in moments:
        own = event.get("seat") == seat
        # A move is weighed before the tracker takes it as made.
        if playing and own and event["type"] == "staked":
            playing.stake(event["chips"], chosen)
        elif playing and own and event["type"] in ("took", "waited") and not event.get("forced"):
            playing.choose(Take() if event["type"] == "took" else Wait(), chosen)
        tracker.see(event)
        if own and event["type"] == "dealt":
            playing = _Round(tracker)
        elif playing and event["type"] == "showdown":
            rounds.append((Showdown.of(tracker.view.round), playing.end(event)))
            playing = None
        elif playing and event["type"] == "turned" and seat not in tracker.view.round.taken:
            playing.offer()
    return rounds


class _Round:
    """Follows the total that careful choices would give from here, on average."""

    def __init__(self, tracker: Tracker) -> None:
        self.tracker, self.now, self.split = tracker, tracker.view.round, Split()
        self.worths, self.unseen = self._worths()
        blind, with_hand = self._waiting(1), _blind_totals()[tracker.hand]
        points = self.split.points
        points.ordinary = float(_blind_totals().mean())
        points.cards = with_hand - points.ordinary
        points.final = blind - with_hand  # nothing, while it lies face down
        self.expected = self._waiting(self.now.table_size)
        self.gain_of_care = self.expected - blind
        self.taking = 0.0

    def offer(self) -> None:
        self.taking = float(self.worths[PLACE[self.now.turned[-1]]])
        self.split.points.cards += self._expect(
            min(self.taking, self._waiting(self.now.cards_to_come))
        )

    def choose(self, move: Move, chosen: bool) -> None:
        self.worths, self.unseen = self._worths()
        waiting = self._waiting(self.now.cards_to_come)
        after = self.taking if move == Take() else waiting
        self._book_choice(self._expect(after), chosen)
        self.split.choosers.append(chosen)
        missed = after - min(self.taking, waiting)
        # The hint may give up points to stay in, and following it is no fault.
        if chosen and missed and move != weigh_choice(self.tracker).best:
            self.split.missed_points += missed

    def stake(self, chips: int, chosen: bool) -> None:
        gains = weigh_stakes(self.tracker).chips
        gain = gains[chips] - fmean(gains.values())
        self.split.chips = Chips(stakes=gain) if chosen else Chips(not_chosen=gain)
        self.split.stakers.append(chosen)
        if chosen:
            self.split.missed_chips = max(gains.values()) - gains[chips]

    def end(self, showdown: Json) -> Split:
        seat, split = self.tracker.seat, self.split
        for chosen in split.choosers:
            self._book_choice(self.gain_of_care / len(split.choosers), chosen)
        split.points.final += self._expect(showdown["totals"][seat])
        split.chips.rest = (
            showdown["chips"][seat] - self.now.chips[seat] - sum(astuple(split.chips))
        )
        return split

    def _book_choice(self, points: float, chosen: bool) -> None:
        if chosen:
            self.split.points.choices += points
        else:
            self.split.points.not_chosen += points

    def _expect(self, total: float) -> float:
        """Gives by how much that moves what was expected."""
        change, self.expected = total - self.expected, total
        return change

    def _worths(self) -> tuple[Floats, Floats]:
        """The mean total by table card, and which of those may be turned next."""
        unseen, effects = self.tracker.unseen, final_effects()[self.tracker.hand]
        finals = self.tracker.finals
        # The card that is taken is not the final card.
        final = (finals @ effects - finals * effects) / np.maximum(finals.sum() - finals, 1)
        return pair_values()[self.tracker.hand] + final, unseen

    def _waiting(self, to_come: int) -> float:
        """The mean total of taking each of so many cards only if it beats going on."""
        going_on = np.inf
        for _card in range(to_come):
            going_on = float(np.average(np.minimum(self.worths, going_on), weights=self.unseen))
        return going_on


@cache
def _blind_totals() -> Floats:
    """By hand: the mean total over every table card and final card."""
    totals = pair_values() + final_effects()
    means: Floats = (totals.sum(axis=1) - totals[CARDS, CARDS]) / (len(CARDS) - 1)
    return means
