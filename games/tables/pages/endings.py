"""The last screen of a game, for one viewer: who came where, and what they can do next."""

from django.urls import reverse

from accounts.models import Viewer
from games.tables.actions.next_games import has_place_for
from games.tables.admission import in_reach
from games.tables.bots import level_beside
from games.tables.game_app import game_apps
from games.tables.models import Status, Table
from games.tables.pages.parts import Part
from games.tables.pages.rankings import Rankings
from games.tables.players import LEVEL_NAMES, Player
from games.tables.storage.histories import all_have_played, history_of


class Ending:
    def __init__(self, table: Table, viewer: Viewer, rankings: Rankings, wide: bool) -> None:
        """Makes every query, so that `parts` makes none."""
        self.table, self.viewer, self.rankings, self.wide = table, viewer, rankings, wide
        self.held = [] if wide else table.seats_held_by(viewer)
        self.cut_short = not history_of(table).game.over
        # An earlier release ranked such a game by its deal.
        self.level = self.cut_short and max(table.result.places) == 1 and not all_have_played(table)
        self.rematch = None
        if table.is_last_game and (latest := table.latest()) != table and latest.is_attended:
            self.rematch = latest
            latest.teams()  # now, since rendering makes no query
        self.invited = bool(self.rematch and self.held and has_place_for(self.rematch, viewer))
        self.may_see_rematch = bool(
            self.rematch and Table.objects.find_for(viewer, self.rematch.id)
        )
        self.outsider = self._is_outsider()
        self.recap = [] if wide else game_apps()[table.game].recap(table, viewer)

    def parts(self, me: Player | None) -> list[Part]:
        rankings, match = self.rankings, self.rankings.match
        you = me if len(self.held) == 1 else None  # nobody is, on a shared device
        coach = game_apps()[self.table.game].coach
        parts = [
            self._part(
                "winner",
                me=None if you and you.replaced else you,  # a stand-in's win is not "yours"
                winners=rankings.winners(),
                podium=rankings.podium(),
            ),
            self._part("ranking", me=you, rows=rankings.ranking()),
            self._part(
                "again",
                me=me,
                rated=self.table.rated,
                paused=self.table.paused,
                outsider=self.outsider,
                recap=bool(self.recap),
                luck=bool(coach and coach.tells_luck),
                **self._other_levels(),
                stats=self._own_stats() if match.over else "",
                later=self._address(match.later),
                lingers=self.table.unhurried and bool(self.held),
                **self._rematch(),
            ),
        ]
        if match.length > 1:
            rows, tie_breaks = rankings.standings(), rankings.tie_breaks()
            parts.append(self._part("standings", me=you, rows=rows, tie_breaks=tie_breaks))
        own = rankings.scene.ending(rankings.result.standing)
        # The game's own verdict explains the rules' places, which are then not those on show.
        overruled = rankings.result.official_places != rankings.result.places
        if self.cut_short or overruled or any(seat.forfeited for seat in self.table.seating):
            rule = game_apps()[self.table.game].stopped_ranking
            verdict = self._part(
                "verdict",
                cut_short=self.cut_short,
                level=self.level,
                overruled=overruled,
                rated=self.table.rated,
                rule=str(rule),
            )
            own = [verdict, *(part for part in own if part.id != verdict.id)]
        return [*parts, *self.recap, *own]

    def _part(self, name: str, **context: object) -> Part:
        usual = {"table_id": self.table.id, "match": self.rankings.match, "wide": self.wide}
        usual |= {"managed": self.table.is_managed, "return_url": self.table.return_url}
        return Part(name, f"tables/finished/_{name}.html", usual | context)

    def _rematch(self) -> dict[str, object]:
        if not (rematch := self.rematch):
            return {}
        own = rematch.seats_held_by(self.viewer)
        asked = any(
            seat.user_id and not seat.called and seat not in own for seat in rematch.seating
        )
        return {
            "rematch": self._address(rematch.id) if self.may_see_rematch else "",
            "started": rematch.status != Status.WAITING,
            "invited": self.invited,
            "asked": asked,
        }

    def _other_levels(self) -> dict[str, object]:
        """The next level up, which a winner is urged to try, and a way down for a loser."""
        level, winners = self.table.bots_level, self.rankings.winners()
        stayed = {seat.number for seat in self.held if not seat.replaced}
        won = any(player.number in stayed for player in winners)
        offered = {
            "harder": level_beside(level, 1),
            "easier": "" if won else level_beside(level, -1),
        }
        levels = {way: (to, str(LEVEL_NAMES[to])) for way, to in offered.items() if to}
        return {"won": won, **levels} if not self.invited else {}

    def _is_outsider(self) -> bool:
        """Whether the viewer came by invitation, and nobody has asked them to a rematch."""
        if not (self.held and self.table.group) or in_reach(self.table, self.viewer, invited=False):
            return False
        return not (self.rematch and self.rematch.seat_of(self.viewer))

    def _own_stats(self) -> str:
        if not (self.held and self.viewer.is_authenticated):
            return ""
        bots = "yes" if self.table.bots_level else "no"
        query = {"game": self.table.game, "bots": bots}
        return reverse("profile", args=[self.viewer.handle], query=query)

    def _address(self, table_id: str | None) -> str:
        return reverse("wide_table" if self.wide else "table", args=[table_id]) if table_id else ""
