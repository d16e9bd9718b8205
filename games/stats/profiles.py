"""What a profile says of one person at one game."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet, Subquery
from django.db.models.functions import Abs
from django.db.models.lookups import GreaterThan
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.registry import GAMES
from games.stats.charts import Curve
from games.stats.models import Credit, Rating
from games.stats.skill import FIRST_POINTS
from games.tables.game_app import GameApp
from games.tables.game_app.figures import Figure

RIVALS = 6
RIVALS_GAMES = 500  # each is joined to its opponents, which is a profile's slowest query


class Bar(NamedTuple):
    place: int
    games: int
    percent: int  # of the longest


class Rival(NamedTuple):
    person: User
    games: int
    ahead: int  # how often the profile's owner finished ahead of them
    behind: int

    @property
    def level(self) -> int:
        return self.games - self.ahead - self.behind


@dataclass(frozen=True)
class Profile:
    person: User
    game_app: GameApp
    with_bots: bool

    @classmethod
    def of(
        cls, person: User, game: str, with_bots: bool | None, offered: Mapping[str, GameApp]
    ) -> "Profile":
        """Left to choose, it opens on the game last played, and between people if it can."""
        if game not in offered:
            played = person.credits.filter(game__in=list(offered)).order_by("-finished_at")
            game = played.values_list("game", flat=True).first() or next(iter(offered))
        if with_bots is None:
            played = person.credits.filter(game=game)
            with_bots = not played.filter(with_bots=False).exists() and played.exists()
        return cls(person, offered[game], with_bots)

    @property
    def credits(self) -> QuerySet[Credit]:
        return Credit.objects.filter(
            person=self.person, game=self.game_app.name, with_bots=self.with_bots
        )

    @cached_property
    def finishes(self) -> list[tuple[int, bool, int | None]]:
        """Each game's place, whether it was won, and what it did to the rating."""
        in_order = self.credits.order_by("finished_at", "table_id")
        return list(in_order.values_list("place", "won", "change"))

    def figures(self) -> list[Figure]:
        games, wins = len(self.finishes), [won for _place, won, _change in self.finishes]
        streaks = [sum(run) for _won, run in groupby(wins)] or [0]
        return [
            Figure.whole(ngettext("Game played", "Games played", games), games),
            Figure.whole(ngettext("Win", "Wins", sum(wins)), sum(wins)),
            Figure.share(_("Games won"), sum(wins), games),
            Figure.mean(_("Mean place"), sum(self._places()), games),
            Figure.whole(_("Current winning streak"), streaks[-1]),
            Figure.whole(_("Best winning streak"), max(streaks)),
        ]

    def own_figures(self) -> list[Figure]:
        sums = Counter[str]()
        months = self.person.monthly_totals.filter(
            game=self.game_app.name, with_bots=self.with_bots
        )
        for counts in months.values_list("counts", flat=True):
            sums.update(counts)
        return self.game_app.figures(sums)

    def _places(self) -> list[int]:
        return [place for place, _won, _change in self.finishes]

    def places(self) -> list[Bar]:
        games = Counter(self._places())
        smallest_table = GAMES[self.game_app.name].rules.table_sizes[0]
        last, most = max(smallest_table, *games), max(games.values())
        return [Bar(n, games[n], round(100 * games[n] / most)) for n in range(1, last + 1)]

    @cached_property
    def rating(self) -> Rating | None:
        ratings = self.person.ratings.filter(game=self.game_app.name)
        return None if self.with_bots else ratings.first()

    def curve(self) -> Curve:
        changes = (change for _place, _won, change in self.finishes if change is not None)
        return Curve(list(accumulate(changes, initial=FIRST_POINTS)))

    @property
    def rivals_window(self) -> int | None:
        """How many of the latest games the head-to-head records cover, if not all."""
        return RIVALS_GAMES if len(self.finishes) > RIVALS_GAMES else None

    def rivals_among(self, visible: QuerySet[User]) -> list[Rival]:
        """Those most often played against. Teammates are not opponents."""
        theirs = Q(GreaterThan(Abs(F("table__credits__seat") - F("seat")), 0))
        credits = self.credits
        if window := self.rivals_window:
            newest = credits.order_by("-finished_at").values("finished_at")
            credits = credits.filter(finished_at__gte=Subquery(newest[window - 1 : window]))
        records = (
            credits.filter(theirs)
            .values_list("table__credits__person")
            .annotate(
                games=Count("pk"),
                ahead=Count("pk", filter=Q(table__credits__place__gt=F("place"))),
                behind=Count("pk", filter=Q(table__credits__place__lt=F("place"))),
            )
            .order_by("-games", "table__credits__person_id")
        )
        # Who may be seen is asked of a few at a time: there may be thousands.
        rivals, start, size = list[Rival](), 0, 5 * RIVALS
        while len(rivals) < RIVALS:
            some = list(records[start : start + size])
            seen = visible.in_bulk([record[0] for record in some])
            rivals += (Rival(seen[pk], *record) for pk, *record in some if pk in seen)
            if len(some) < size:
                break
            start, size = start + size, 10 * size
        return rivals[:RIVALS]
