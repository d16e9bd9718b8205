"""What a run of the arena adds up to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, variance

from games.bots.arena import Entrant, Played

Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Score:
    name: str
    share: float  # of the wins, from 0 to 1
    interval: tuple[float, float]  # at 95%
    moves: int
    mean_ms: float
    worst_ms: float


@dataclass(frozen=True, slots=True)
class Report:
    games: int
    deals: int
    moves_per_game: float
    bots: tuple[Score, ...]  # in the order entered


class _Count:
    """One entrant's running totals, so that a long run keeps no game."""

    def __init__(self) -> None:
        self.shares: list[float] = []  # by deal
        self.moves = 0
        self.seconds = self.worst = 0.0

    def add(self, number: int, deal: Sequence[Played]) -> None:
        self.shares.append(fmean(_win(played, number) for played in deal))
        seconds = [each for played in deal for each in played.seconds[played.seats[number]]]
        self.moves += len(seconds)
        self.seconds += sum(seconds)
        self.worst = max([self.worst, *seconds])

    def score(self, name: str) -> Score:
        share, mean = fmean(self.shares), self.seconds / max(self.moves, 1)
        return Score(name, share, interval(self.shares), self.moves, 1e3 * mean, 1e3 * self.worst)


def tally(entrants: Sequence[Entrant], deals: Iterable[Sequence[Played]]) -> Report:
    counts = [_Count() for _ in entrants]
    for deal in deals:
        for number, count in enumerate(counts):
            count.add(number, deal)
    scores = tuple(count.score(each.name) for count, each in zip(counts, entrants, strict=True))
    dealt = len(counts[0].shares)
    games = dealt * len(entrants)
    return Report(games, dealt, sum(score.moves for score in scores) / games, scores)


def _win(played: Played, entrant: int) -> float:
    """Those who share first place share one win."""
    places = played.history.game.standing().places
    return (places[played.seats[entrant]] == 1) / places.count(1)


def interval(shares: Sequence[float]) -> tuple[float, float]:
    """The 95% interval of a share of wins, from that share in each deal.

    The games of one deal are not independent, but deals are. So this is Wilson's interval, for
    the number of independent games that would vary as much as these deals do.
    """
    deals, share = len(shares), fmean(shares)
    if max(shares) - min(shares) < 1e-9:
        # No spread to go by. At worst, a deal is worth a single game.
        trials, quantile = float(deals), Z
    else:
        trials, quantile = deals * share * (1 - share) / variance(shares), _student(deals - 1)
    pull = quantile**2 / trials
    middle = (share + pull / 2) / (1 + pull)
    reach = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(0.0, min(share, middle - reach)), min(1.0, max(share, middle + reach))


def _student(freedom: int) -> float:
    """Student's quantile by its series in 1/freedom: few deals tell their own spread poorly."""
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
