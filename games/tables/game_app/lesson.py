"""What a lesson is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from games.registry import GAMES
from games.rules.entries import Entry, Shuffle
from games.rules.history import History
from games.tables.game_app import Setup

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise

LEARNER = 0
BIP, PIXEL = 1, 2
PLAYERS = 3
NEXT = "#next"


@dataclass(frozen=True, slots=True)
class Step:
    """What the owl says, and the one tap that goes on. Places on the page are CSS selectors."""

    says: "_StrOrPromise"
    tap: str = NEXT
    plays: Sequence[Entry] = ()  # once tapped, each by whoever is then to move
    about: str = ""  # what the owl is talking of, which is lit up
    hides: str = ""  # what it has yet to explain, and would only puzzle
    chosen: str = ""  # the card that waits for a player to be tapped
    aside: str = ""  # a template to show in place of the table


@dataclass(frozen=True, slots=True)
class Lesson:
    game: str
    setup: Callable[[], Setup]  # called for each page, since cards are named in its language
    deal: Shuffle
    steps: Sequence[Step]

    def history_at(self, number: int) -> History:
        """The game while that step is on show."""
        history = History(GAMES[self.game].rules.start(PLAYERS, self.setup().options))
        for entry in (self.deal, *(entry for step in self.steps[:number] for entry in step.plays)):
            history = history.then(history.game.to_move, entry)
        return history
