"""Why a stake is the best one, beyond the chance of having the lowest total.

Nobody is ever short of chips, and the last round pays as the others do, so neither is a reason.
"""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.soft_poker.bots.staking import Wager
from games.soft_poker.bots.tracker import Tracker
from games.soft_poker.rules.moves import STAKES
from games.soft_poker.table.speech import chips_in_words


def stake_reason(tracker: Tracker, wager: Wager) -> str:
    reasons = (_chances(wager), _why_not_less(tracker, wager), _why_not_more(tracker, wager))
    return " ".join(filter(None, reasons))


def _chances(wager: Wager) -> str:
    if not (tenths := min(round(10 * wager.wins_round), 9)):
        return _("You have little chance of having the lowest total.")
    return ngettext(
        "You have about %(count)d chance in 10 of having the lowest total.",
        "You have about %(count)d chances in 10 of having the lowest total.",
        tenths,
    ) % {"count": tenths}


def _why_not_less(tracker: Tracker, wager: Wager) -> str:
    if wager.best.chips == min(STAKES) or round(10 * wager.wins_round) > 5:
        return ""  # nothing is less, or the chances say it
    if len(tracker.rivals) == 1:
        return _("You are just a little likelier to win chips than to lose them.")
    return _("That is enough: if you win, every rival pays you, and if you lose, you pay only one.")


def _why_not_more(tracker: Tracker, wager: Wager) -> str:
    best, rivals, stakes = wager.best.chips, tracker.rivals, tracker.view.round.stakes
    if best == max(STAKES):
        return ""
    if len(stakes) == len(rivals) and best == max(stakes.values()):
        if len(rivals) == 1:
            words = _(
                "You cannot win more than your rival has staked, %(chips)s, "
                "so a higher stake would change nothing."
            )
        else:
            words = _(
                "You cannot win more from a rival than they have staked, and nobody has staked "
                "more than %(chips)s, so a higher stake would change nothing."
            )
    elif best == min(STAKES) and wager.wins_round < 1 / (len(rivals) + 1):
        words = _("A rival is likelier to win than you, so risk as little as you can.")
    else:
        words = _(
            "More would be risky: a rival who stakes more than %(chips)s "
            "is likelier to win than you."
        )
    return words % {"chips": chips_in_words(best)}
