"""Who came where, in a finished game and in its match, as the last screen lists them."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from games.rules.game import Result as Standing
from games.tables.game_app import Scene
from games.tables.matches import Match, Points
from games.tables.models import Result
from games.tables.players import Player

PODIUM_STEPS = 3


class RankingRow(NamedTuple):
    place: int
    player: Player
    score: str


def ranking_rows(players: tuple[Player, ...], scene: Scene, standing: Standing) -> list[RankingRow]:
    rows = (
        RankingRow(place, player, scene.score(player.number, standing))
        for place, player in zip(standing.places, players, strict=True)
    )
    return sorted(rows, key=lambda row: row.place)


@dataclass(frozen=True, slots=True)
class Rankings:
    players: tuple[Player, ...]
    scene: Scene
    match: Match
    result: Result

    def winners(self) -> list[Player]:
        """The match's winners once it is over, and until then this game's."""
        places = self._overall().places
        return [player for player in self.players if places[player.number] == 1]

    def podium(self) -> list[RankingRow]:
        """The first three rows. Anyone else who ties with them shows only in the ranking."""
        return ranking_rows(self.players, self.scene, self._overall())[:PODIUM_STEPS]

    def ranking(self) -> list[RankingRow]:
        return ranking_rows(self.players, self.scene, self._game())

    def _game(self) -> Standing:
        """This game's official places, in which whoever left is last."""
        return replace(self.result.standing, places=tuple(self.result.official_places))

    def _overall(self) -> Standing:
        return self.match.standing() if self.match.length > 1 and self.match.over else self._game()

    def standings(self) -> list[tuple[RankingRow, Points]]:
        rows = ranking_rows(self.players, self.scene, self.match.standing())
        return [(row, self.match.points[row.player.number]) for row in rows]

    def tie_breaks(self) -> list[tuple[RankingRow, RankingRow]]:
        """Who is just above whom in the match with the same points, by the games' own scores."""
        return [
            (above, below)
            for (above, points), (below, others) in pairwise(self.standings())
            if points.total == others.total
            and above.place != below.place
            and not self.match.overruled
        ]
