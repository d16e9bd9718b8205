"""The coach of Soft poker."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.soft_poker import Choice, Tracker, weigh_choice, weigh_stakes
from games.boxes.soft_poker.faces import Face
from games.boxes.soft_poker.speech import chips_in_words
from games.coach.advice import Coach, Hint, Slip
from games.rules.entries import Json, Move, Seat
from games.rules.soft_poker import Take, Wait
from games.tables.box import Setting
from games.tables.parts import Part

CLEAR_GAP = 1.5  # points of total: under that, either choice is reasonable


class SoftPokerCoach(Coach):
    def __init__(self, setting: Setting, seat: Seat) -> None:
        super().__init__(setting, seat)
        self.tracker = Tracker(seat, len(setting.names))

    def see(self, event: Json) -> None:
        self.tracker.see(event)

    def hint(self, legal: Sequence[Move]) -> Hint:
        if Take() not in legal:
            return self._stake()
        choice, blanks = weigh_choice(self.tracker), {"card": self._offered.name}
        totals, gap = _totals(choice), _saving(choice)
        if round(choice.take.total) == round(choice.wait.total):
            why = _("Either way, your total should be about %(take)s. It is a close call.")
        else:
            why = _(
                "With this card, your total should be about %(take)s. If you wait, expect %(wait)s."
            )
            if gap < 0:
                why += " " + _("Even so, this is your best chance of staying in.")
        if choice.best == Wait():
            return Hint(choice.best, _("Wait for another card."), why % totals)
        pair = {"hand": Face(self.tracker.view.round.hands[self.seat]), "offered": self._offered}
        picture = Part("suggestion", "coach/_pair.html", pair)
        return Hint(choice.best, _("Take %(card)s.") % blanks, why % totals, picture)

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
            title = _("A better pair")
            words = _(
                "Here you pass %(card)s. With it your total should be about %(take)s, "
                "against %(wait)s on average by waiting."
            )
        else:
            title = _("Taken too soon")
            words = _(
                "Here you take %(card)s, for a total of about %(take)s, "
                "against %(wait)s on average by waiting."
            )
        return Slip(title, words % {"card": self._offered.name, **_totals(choice)}, _saving(choice))

    @property
    def _offered(self) -> Face:
        return Face(self.tracker.view.round.turned[-1])


def _totals(choice: Choice) -> dict[str, str]:
    totals = {"take": choice.take.total, "wait": choice.wait.total}
    return {name: str(round(total)).replace("-", "−") for name, total in totals.items()}


def _saving(choice: Choice) -> float:
    """By how many points the best move lowers the total."""
    gap = choice.wait.total - choice.take.total
    return gap if choice.best == Take() else -gap
