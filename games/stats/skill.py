"""What one game does to its players' ratings. Plain Python, over openskill's Plackett-Luce."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean
from typing import NamedTuple

FIRST_MU = 25.0
FIRST_POINTS = 1000
POINTS_A_MU = 20
PROVISIONAL_GAMES = 10  # a rating is provisional until it rests on this many


class Skill(NamedTuple):
    mu: float = FIRST_MU
    sigma: float = FIRST_MU / 3
    games: int = 0

    @property
    def points(self) -> int:
        """From the mean alone: with sigma taken off, coming last could raise a new rating."""
        return round(FIRST_POINTS + POINTS_A_MU * (self.mu - FIRST_MU))

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


def rate(teams: Sequence[Sequence[Skill]], places: Sequence[int], beta: float) -> list[list[Skill]]:
    """Everyone's skill after a game. Both lists are by seat.

    openskill adds up a team's skills, but three children at one seat are not three times as
    strong. So each is rated as if alone there, against the mean of every other seat.
    """
    means = [_mean(team) for team in teams]
    of_means = _rate_seats(means, places, beta)

    def after(seat: int, skill: Skill) -> Skill:
        if len(teams[seat]) == 1:
            return of_means[seat]
        return _rate_seats([*means[:seat], skill, *means[seat + 1 :]], places, beta)[seat]

    return [[after(seat, skill) for skill in team] for seat, team in enumerate(teams)]


def _mean(team: Sequence[Skill]) -> Skill:
    """A seat whose account no longer exists counts as a newcomer."""
    if len(team) < 2:
        return team[0] if team else Skill()
    return Skill(fmean(one.mu for one in team), sqrt(fmean(one.sigma**2 for one in team)))


def _rate_seats(skills: Sequence[Skill], places: Sequence[int], beta: float) -> list[Skill]:
    from openskill.models import PlackettLuce  # 30 ms, and many sites never rate a game

    model = PlackettLuce(beta=beta)
    rated = model.rate([[model.rating(one.mu, one.sigma)] for one in skills], ranks=list(places))
    # Sharing last place with someone stronger would be a gain, and so a reason to leave.
    last = max(places) if len(set(places)) > 1 else None
    return [
        Skill(min(new.mu, old.mu) if place == last else new.mu, new.sigma, old.games + 1)
        for old, (new,), place in zip(skills, rated, places, strict=True)
    ]
