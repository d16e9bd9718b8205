"""What one seat can infer of the others' hands and styles, from its own events."""

import numpy as np

from games.rules.entries import Json, Seat
from games.soft_poker.bots import styles
from games.soft_poker.bots.totals import PLACE, Floats, marked, shares
from games.soft_poker.rules import View


class Tracker:
    def __init__(self, seat: Seat, players: int) -> None:
        self.seat = seat
        self.view = View(players)
        self._styles = dict.fromkeys(range(players), styles.PRIOR)

    def see(self, event: Json) -> None:
        self.view.see(event)
        if event["type"] == "showdown":
            for rival in self.rivals:
                shown = PLACE[self.view.round.hands[rival]]
                self._styles[rival] = shares(self._fit(rival)[:, shown])

    @property
    def hand(self) -> int:
        return PLACE[self.view.round.hands[self.seat]]

    @property
    def rivals(self) -> list[Seat]:
        return [seat for seat in self.view.round.seats if seat != self.seat]

    @property
    def unseen(self) -> Floats:
        return marked(self.view.round.unseen)

    @property
    def finals(self) -> Floats:
        """By card: 1 if it may be the final card."""
        final = self.view.round.final
        return marked([final]) if final else self.unseen

    def belief(self, rival: Seat) -> Floats:
        """The chance of each style and hand together, given what the rival took and refused."""
        weights = self._fit(rival) * self.unseen
        belief: Floats = weights / weights.sum()
        return belief

    def _fit(self, rival: Seat) -> Floats:
        """How well each style and hand explain the rival's choices so far."""
        now = self.view.round
        fit: Floats = np.outer(self._styles[rival], np.ones(len(PLACE)))
        for number, card in enumerate(now.turned, 1):
            takes = styles.taking(now.table_size - number)[:, :, PLACE[card]]
            if card == now.taken.get(rival):
                return fit * takes
            if number < len(now.turned) or rival in now.waiting:
                fit = fit * (1 - takes)
        return fit
