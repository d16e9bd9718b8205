"""The coach of Soft poker."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.entries import Json, Move, Seat
from games.soft_poker.bots.choosing import Choice, weigh_choice
from games.soft_poker.bots.staking import weigh_stakes
from games.soft_poker.bots.tracker import Tracker
from games.soft_poker.rules import Take, Wait
from games.soft_poker.rules.scoring import Reason, reckon
from games.soft_poker.table.faces import Face, suit_sign
from games.soft_poker.table.speech import chips_in_words
from games.soft_poker.table.sums import figure
from games.tables.game_app import TableInfo
from games.tables.game_app.coach import Coach, Hint, Slip
from games.tables.pages.parts import Part

CLEAR_GAP = 1.5  # points of total: under that, either choice is reasonable


class SoftPokerCoach(Coach):
    def __init__(self, info: TableInfo, seat: Seat) -> None:
        super().__init__(info, seat)
        self.tracker = Tracker(seat, len(info.names))

    def see(self, event: Json) -> None:
        self.tracker.see(event)

    def hint(self, legal: Sequence[Move]) -> Hint:
        if Take() not in legal:
            return self._stake()
        choice, blanks = weigh_choice(self.tracker), {"card": self._offered.name}
        why = f"{self._merit()} {self._comparison(choice)}"
        if choice.best == Wait():
            return Hint(choice.best, _("Wait for another card."), why)
        pair = {"hand": Face(self.tracker.view.round.hands[self.seat]), "offered": self._offered}
        picture = Part("suggestion", "soft_poker/coach/_pair.html", pair)
        return Hint(choice.best, _("Take %(card)s.") % blanks, why, picture)

    def _merit(self) -> str:
        """What the card on offer does to the pair."""
        hand = self.tracker.view.round.hands[self.seat]
        reasons = {line.reason for line in reckon(hand, self._offered.id, None)}
        if Reason.KING_AND_ACE in reasons:
            return _("A King with an Ace takes 4 off.")
        if Reason.HAND_KING in reasons:
            return _("With your King, only an Ace would change your total.")
        if Reason.TABLE_KING in reasons:
            return _("A King on the table is worth 15.")
        if Reason.HAND_ALONE in reasons:
            words = _("This card has your suit %(sign)s, so it adds nothing.")
        else:
            words = _("This card does not have your suit %(sign)s, so its points are added.")
        return words % {"sign": suit_sign(Face(hand).suit)}

    def _comparison(self, choice: Choice) -> str:
        if _saving(choice) < 0 or round(choice.take.total) == round(choice.wait.total):
            if choice.best == Take():
                return _("It is a close call, but taking it is no riskier.")
            return _("It is a close call, but waiting is a little safer.")
        if self.tracker.view.round.final:
            words = _("With it, your total is %(take)s. If you wait, it should be nearer %(wait)s.")
        else:
            words = _(
                "With it, expect about %(take)s once the final card is turned. "
                "If you wait, it should be nearer %(wait)s."
            )
        return words % _totals(choice)

    def _stake(self) -> Hint:
        wager = weigh_stakes(self.tracker)
        tenths = round(10 * wager.wins_round)
        if tenths:
            why = ngettext(
                "You have about %(count)d chance in 10 of having the lowest total.",
                "You have about %(count)d chances in 10 of having the lowest total.",
                min(tenths, 9),
            ) % {"count": min(tenths, 9)}
        else:
            why = _("You have little chance of having the lowest total.")
        advice = _("Stake %(chips)s.") % {"chips": chips_in_words(wager.best.chips)}
        return Hint(wager.best, advice, why)

    def judge(self, move: Move, legal: Sequence[Move]) -> Slip | None:
        if Take() not in legal:
            return None
        choice = weigh_choice(self.tracker)
        if move == choice.best or _saving(choice) < CLEAR_GAP:
            return None
        if move == Wait():
            title, words = _("A better pair"), _("Here you pass %(card)s.")
        else:
            title, words = _("Taken too soon"), _("Here you take %(card)s.")
        words = f"{words % {'card': self._offered.name}} {self._comparison(choice)}"
        return Slip(title, words, _saving(choice))

    @property
    def _offered(self) -> Face:
        return Face(self.tracker.view.round.turned[-1])


def _totals(choice: Choice) -> dict[str, str]:
    return {"take": figure(round(choice.take.total)), "wait": figure(round(choice.wait.total))}


def _saving(choice: Choice) -> float:
    """By how many points the best move lowers the total."""
    gap = choice.wait.total - choice.take.total
    return gap if choice.best == Take() else -gap
