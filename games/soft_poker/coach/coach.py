from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.rules.entries import Json, Move, Seat
from games.soft_poker.bots.choosing import weigh_choice
from games.soft_poker.bots.tracker import Tracker
from games.soft_poker.coach import hints
from games.soft_poker.rules import Take, Wait
from games.tables.game_app import TableInfo
from games.tables.game_app.coach import Coach, Hint, Slip

CLEAR_GAP = 1.5  # points of total: under that, either choice is reasonable


class SoftPokerCoach(Coach):
    def __init__(self, info: TableInfo, seat: Seat) -> None:
        super().__init__(info, seat)
        self.tracker = Tracker(seat, len(info.names))

    def see(self, event: Json) -> None:
        self.tracker.see(event)

    def hint(self, legal: Sequence[Move]) -> Hint:
        return hints.hint(self.tracker, legal)

    def judge(self, move: Move, legal: Sequence[Move]) -> Slip | None:
        if Take() not in legal:
            return None
        choice = weigh_choice(self.tracker)
        if move == choice.best or hints.saving(choice) < CLEAR_GAP:
            return None
        if move == Wait():
            title, words = _("A better pair"), _("Here you pass %(card)s.")
        else:
            title, words = _("Taken too soon"), _("Here you take %(card)s.")
        words %= {"card": hints.offered(self.tracker).name}
        words = f"{words} {hints.comparison(self.tracker, choice)}"
        return Slip(title, words, hints.saving(choice))
