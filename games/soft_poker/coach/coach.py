from collections.abc import Sequence

from games.rules.entries import Json, Move, Seat
from games.soft_poker.bots.tracker import Tracker
from games.soft_poker.coach import hints, slips
from games.soft_poker.coach.luck import split_rounds
from games.soft_poker.coach.luck_page import luck_part
from games.soft_poker.rules import Stake
from games.tables.game_app import TableInfo
from games.tables.game_app.coach import Coach, Hint, Slip
from games.tables.game_app.figures import Moment
from games.tables.pages.parts import Part


class SoftPokerCoach(Coach):
    tells_luck = True

    def __init__(self, info: TableInfo, seat: Seat) -> None:
        super().__init__(info, seat)
        self.tracker = Tracker(seat, len(info.names))

    def see(self, event: Json) -> None:
        self.tracker.see(event)

    def hint(self, legal: Sequence[Move]) -> Hint:
        return hints.hint(self.tracker, legal)

    def judge(self, move: Move, legal: Sequence[Move]) -> Slip | None:
        if isinstance(move, Stake):
            return slips.of_stake(self.tracker, move)
        return slips.of_choice(self.tracker, move)

    def luck(self, moments: Sequence[Moment]) -> Part:
        rounds = split_rounds(self.seat, len(self.info.names), moments)
        return luck_part(self.info, self.seat, rounds)
