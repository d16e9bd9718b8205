"""Seeded games among bots, as the coach goes over them for seat 0."""

from random import Random

from games.bots.arena import Entrant, play_game
from games.rules.history import History
from games.soft_poker.coach import SoftPokerCoach
from games.soft_poker.coach.luck import Split, split_rounds
from games.soft_poker.rules import Stake, Take, Wait
from games.tables.game_app.figures import Moment
from tests.coach.helpers import info_of

LEVELS = ("random", "easy", "normal", "expert")


def game_of(level: str, seed: int) -> History:
    """Seeds go through both table sizes and both variants, against easy and normal rivals."""
    levels = (level, "easy", "normal", "normal")[: 3 + seed % 2]
    options = {"final_card": "up" if seed % 4 > 1 else "down"}
    seated = [Entrant.of_level("soft-poker", name) for name in levels]
    sources = [Random(f"{seed} {seat}") for seat in range(len(levels))]
    return play_game("soft-poker", seated, options, Random(seed), sources)[0]


def splits_of(history: History, seat: int = 0) -> list[Split]:
    moments = [Moment(event, True) for event in history.seen_by(seat)]
    return [split for _showdown, split in split_rounds(seat, history.game.players, moments)]


def blames_in(history: History) -> dict[str, list[bool]]:
    """Whether each move was called a slip, by kind of move."""
    coach = SoftPokerCoach(info_of(history.game), 0)
    blames: dict[str, list[bool]] = {"cards": [], "stakes": []}
    for event in history.seen_by(0):
        if event.get("seat") == 0 and event["type"] != "dealt" and not event.get("forced"):
            move = {"took": Take(), "waited": Wait()}.get(event["type"]) or Stake(event["chips"])
            kind = "stakes" if isinstance(move, Stake) else "cards"
            blames[kind].append(bool(coach.judge(move, [move])))
        coach.see(event)
    return blames
