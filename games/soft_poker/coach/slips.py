"""The moves that cost clearly more than the hint would have.

A slip's cost is the share of the round's prize that it gives up on average. Cards are played for
staying in, and stakes for the chips between the best showdown and the worst.
"""

from django.utils.translation import gettext as _

from games.rules.entries import Move
from games.soft_poker.bots.choosing import weigh_choice
from games.soft_poker.bots.staking import Wager, weigh_stakes
from games.soft_poker.bots.tracker import Tracker
from games.soft_poker.coach import hints
from games.soft_poker.coach.stake_reasons import stake_reason
from games.soft_poker.rules import Stake, Wait
from games.soft_poker.rules.moves import STAKES
from games.soft_poker.table.speech import chips_in_words
from games.tables.game_app.coach import Slip

CLEAR_GAP = 1.5  # points of total: under that, either choice is reasonable
CLEAR_LOSS = 0.5  # chips, on average
# Of the way from an equal share to no chance, or to certainty. Nearer to an equal share, the
# best stake turns on guesses about the rivals.
CLEARLY_BEHIND, CLEARLY_AHEAD = 0.4, 0.3


def of_choice(tracker: Tracker, move: Move) -> Slip | None:
    choice = weigh_choice(tracker)
    if move == choice.best or hints.saving(choice) < CLEAR_GAP:
        return None
    if move == Wait():
        title, words = _("A better pair"), _("Here you pass %(card)s.")
    else:
        title, words = _("Taken too soon"), _("Here you take %(card)s.")
    words %= {"card": hints.offered(tracker).name}
    risk = abs(choice.take.eliminated - choice.wait.eliminated)
    return Slip(title, f"{words} {hints.comparison(tracker, choice)}", risk)


def of_stake(tracker: Tracker, move: Stake) -> Slip | None:
    wager, players = weigh_stakes(tracker), len(tracker.view.round.seats)
    loss = wager.chips[wager.best.chips] - wager.chips[move.chips]
    too_high = move.chips > wager.best.chips
    if loss < CLEAR_LOSS or _is_close_call(wager, players, too_high):
        return None
    words = _("Here you stake %(staked)s, and I would stake %(best)s.") % {
        "staked": chips_in_words(move.chips),
        "best": chips_in_words(wager.best.chips),
    }
    title = _("Too high a stake") if too_high else _("Too low a stake")
    prize = max(STAKES) * players  # won from each rival, or else lost to one
    return Slip(title, f"{words} {stake_reason(tracker, wager)}", loss / prize)


def _is_close_call(wager: Wager, players: int, too_high: bool) -> bool:
    share = 1 / players
    if too_high:
        return wager.wins_round > share * (1 - CLEARLY_BEHIND)
    return wager.wins_round < share + (1 - share) * CLEARLY_AHEAD
