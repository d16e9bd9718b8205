"""The best move and its reasons, in words. Turning points give the same reasons."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.rules.entries import Move
from games.soft_poker.bots.choosing import Choice, weigh_choice
from games.soft_poker.bots.staking import weigh_stakes
from games.soft_poker.bots.tracker import Tracker
from games.soft_poker.coach.stake_reasons import stake_reason
from games.soft_poker.rules import Take, Wait
from games.soft_poker.rules.scoring import Reason, reckon
from games.soft_poker.table.faces import Face, suit_sign
from games.soft_poker.table.speech import chips_in_words
from games.soft_poker.table.sums import figure
from games.tables.game_app.coach import Hint
from games.tables.pages.parts import Part

CLEAR_RISK = 0.1  # between two chances of going out: under that, it is a close call


def hint(tracker: Tracker, legal: Sequence[Move]) -> Hint:
    if Take() not in legal:
        return _stake(tracker)
    choice, blanks = weigh_choice(tracker), {"card": offered(tracker).name}
    why = f"{_merit(tracker)} {comparison(tracker, choice)}"
    if choice.best == Wait():
        return Hint(choice.best, _("Wait for another card."), why)
    pair = {"hand": Face(tracker.view.round.hands[tracker.seat]), "offered": offered(tracker)}
    picture = Part("suggestion", "soft_poker/coach/_pair.html", pair)
    return Hint(choice.best, _("Take %(card)s.") % blanks, why, picture)


def _merit(tracker: Tracker) -> str:
    """What the card on offer does to the pair."""
    hand = tracker.view.round.hands[tracker.seat]
    reasons = {line.reason for line in reckon(hand, offered(tracker).id, None)}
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


def comparison(tracker: Tracker, choice: Choice) -> str:
    """It follows a sentence that may speak of a King or an Ace, so it never calls a card "it"."""
    if saving(choice) < 0 or round(choice.take.total) == round(choice.wait.total):
        return _risks(choice)
    if tracker.view.round.final:
        words = _(
            "If you take the card on offer, your total is %(take)s. "
            "If you wait, your total should be nearer %(wait)s."
        )
    else:
        words = _(
            "If you take the card on offer, expect about %(take)s once the final card is turned. "
            "If you wait, your total should be nearer %(wait)s."
        )
    return words % _totals(choice)


def _risks(choice: Choice) -> str:
    """The best move is the least likely to go out, which the mean totals do not always show."""
    take, wait = choice.take.eliminated, choice.wait.eliminated
    if abs(take - wait) > CLEAR_RISK:
        return _(
            "What counts is not to have the highest total. That risk is about %(take)d in 10 "
            "if you take the card on offer, and %(wait)d in 10 if you wait."
        ) % {"take": round(10 * take), "wait": round(10 * wait)}
    if choice.best == Take():
        return _("It is a close call, but taking the card on offer is no riskier.")
    return _("It is a close call, but waiting is a little safer.")


def _stake(tracker: Tracker) -> Hint:
    wager = weigh_stakes(tracker)
    advice = _("Stake %(chips)s.") % {"chips": chips_in_words(wager.best.chips)}
    return Hint(wager.best, advice, stake_reason(tracker, wager))


def offered(tracker: Tracker) -> Face:
    return Face(tracker.view.round.turned[-1])


def _totals(choice: Choice) -> dict[str, str]:
    return {"take": figure(round(choice.take.total)), "wait": figure(round(choice.wait.total))}


def saving(choice: Choice) -> float:
    """By how many points the best move lowers the total."""
    gap = choice.wait.total - choice.take.total
    return gap if choice.best == Take() else -gap
