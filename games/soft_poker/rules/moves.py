"""What a player may say in Soft poker."""

from dataclasses import dataclass

from games.rules.entries import Move

STARTING_CHIPS = 20
STAKES = range(1, 6)


@dataclass(frozen=True, slots=True)
class Take(Move):
    type = "take"


@dataclass(frozen=True, slots=True)
class Wait(Move):
    type = "wait"


@dataclass(frozen=True, slots=True)
class Stake(Move):
    type = "stake"
    chips: int
