"""What can stand in a log of SoCartes, besides the shuffle."""

from dataclasses import dataclass

from games.rules.entries import Card, Move, Outcome, Seat


@dataclass(frozen=True, slots=True)
class Ask(Move):
    type = "ask"
    target: Seat
    card: Card


@dataclass(frozen=True, slots=True)
class Joker(Move):
    type = "joker"
    card: Card
    target: Seat


@dataclass(frozen=True, slots=True)
class Companion(Move):
    type = "companion"
    card: Card
    target: Seat


@dataclass(frozen=True, slots=True)
class Give(Move):
    type = "give"
    is_reply = True
    card: Card


@dataclass(frozen=True, slots=True)
class Pass(Move):
    type = "pass"


@dataclass(frozen=True, slots=True)
class Steal(Outcome):
    type = "steal"
    card: Card
