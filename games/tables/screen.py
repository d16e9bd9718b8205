"""A table's page for one viewer, built from what that viewer may know."""

import time
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cached_property

from django.urls import reverse
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from accounts.models import Viewer
from games.rules import GAMES
from games.rules.entries import Json, Move, read_entry
from games.rules.game import Event
from games.rules.game import Result as Standing
from games.tables.actions.attendance import may_be_replaced
from games.tables.actions.interludes import moment_of
from games.tables.addresses import Invitation
from games.tables.box import Setting, Turn, boxes
from games.tables.histories import history_of
from games.tables.matches import Match
from games.tables.models import Interlude, Status, Table
from games.tables.parts import Page, Part
from games.tables.people import players_at
from games.tables.rankings import Rankings
from games.tables.summary import summary_of

MAX_ACTED_EVENTS = 12  # a page that missed more than this just shows the present


class Screen:
    def __init__(
        self, table: Table, viewer: Viewer, origin: str, stamp: str = "", wide: bool = False
    ) -> None:
        """Reads the database. `stamp` is that of the page already on show, if there is one.

        A `wide` screen is for a whole room to see, so it is a spectator's whoever opens it.
        """
        self.table, self.viewer, self.origin, self.wide = table, viewer, origin, wide
        self.box = boxes()[table.game]
        self.setting = Setting.of(table)
        self.players = players_at(table)
        seat = None if wide else table.seat_of(viewer)
        self.seat = seat.number if seat else None
        self.scene = self.box.scene(self.setting, self.seat)

        history = history_of(table)
        events = history.seen_by(self.seat)[: table.held_at]
        self.scene.see(events)
        self.events_seen = len(events)
        self.just_happened = events[_events_in(stamp, default=len(events)) :]
        self.legal: list[Move] = history.game.legal() if self._may_move() else []
        self.out = bool(seat and seat.out)
        self.match = Match.up_to(table)
        self.result = self.rematch = None
        if table.status == Status.FINISHED:
            self.result = table.result.standing
            if table.is_last_game:
                self.rematch = Table.objects.open().filter(previous=table).first()

    @property
    def stamp(self) -> str:
        """Two pages with the same stamp show the same."""
        return f"{self.viewer.pk or 0}-{self.table.revision}-{self.events_seen}"

    def follow(self, move: Json) -> None:
        """Takes in the very next revision, a move as `publish` announces it, with no query."""
        table = self.table
        table.revision += 1
        table.version, table.to_move = move["version"], move["to_move"]
        table.deadline = move["deadline"] and datetime.fromtimestamp(move["deadline"], UTC)
        self.just_happened = [Event(*event).seen_by(self.seat) for event in move["events"]]
        self.scene.see(self.just_happened)
        self.events_seen += len(self.just_happened)
        kinds = GAMES[table.game].entry_kinds
        entries = (read_entry(legal, kinds) for legal in move["legal"]) if self._may_move() else ()
        self.legal = [entry for entry in entries if isinstance(entry, Move)]

    def page(self) -> Page:
        """Makes no query. What has just happened is acted out by the first page only."""
        context = {
            "table_id": self.table.id,
            "game": self.table.game,
            "title": self.box.title,
            "seat": self.seat,
            "setting": self.setting,
            "in_match": self.match.length > 1,
        }
        if self.table.status == Status.WAITING:
            layout, parts = "tables/waiting.html", self._waiting()
        elif self.table.interlude == Interlude.SCENE:
            layout, parts = "tables/interlude.html", self._interlude()
        elif self.table.status == Status.PLAYING:
            layout, parts = self.scene.layout, self._playing()
        elif self.result:
            layout, parts = "tables/finished.html", self._finished(self.result)
        else:
            layout, parts = "tables/closed.html", []
        return Page(layout, context, [*parts, self._pulse()])

    def _may_move(self) -> bool:
        if self.seat is None or self.seat != self.table.to_move or self.table.interlude:
            return False
        return not self.table.paused and not self.players[self.seat].replaced

    def _part(self, name: str, **context: object) -> Part:
        me = None if self.seat is None else self.players[self.seat]
        return Part(name, f"tables/_{name}.html", {"table_id": self.table.id, "me": me, **context})

    def _pulse(self) -> Part:
        happened, self.just_happened = self.just_happened, []
        context = {
            "stamp": self.stamp,
            "version": self.table.version,
            "now": round(time.time() * 1000),
            "my_turn": bool(self.legal),
            "cues": self.scene.cues(happened) if len(happened) <= MAX_ACTED_EVENTS else "",
        }
        return Part("pulse", "tables/_pulse.html", context)

    def _waiting(self) -> list[Part]:
        table, free = self.table, bool(self.table.free_seats)
        invitation = Invitation.to(table.code, self.origin) if free else None
        # Only once the viewer is ready, so that their button is not swapped under a finger.
        ready = self.seat is not None and self.players[self.seat].ready
        awaited = _listed(p.name for p in self.players if ready and not (p.ready or p.free))
        return [
            self._part("invitation", invitation=invitation),
            self._part("seats", players=self.players),
            self._part(
                "terms", summary=self._summary, wide=self.wide, families=self.setting.setup.families
            ),
            self._part("ready", terms=table.terms, code=table.code, free=free, awaited=awaited),
        ]

    @cached_property
    def _summary(self) -> list[str]:
        return summary_of(self.table, self.setting.setup)

    def _playing(self) -> list[Part]:
        table = self.table
        assert table.to_move is not None
        mover, clock = table.seating[table.to_move], None
        if table.clock and table.deadline and not mover.played_by_bot:
            clock = (table.clock, round(table.deadline.timestamp() * 1000))
        awaited = self.seat not in (None, table.to_move) and may_be_replaced(table, mover)
        return [
            *self.scene.parts(Turn(self.players, table.to_move, self.legal, clock)),
            self._banner(
                absent=self.players[table.to_move] if awaited else None,
                missed=self.seat is not None and table.seating[self.seat].missed_clocks > 0,
                out=self.out,
            ),
            *self._surroundings(),
        ]

    def _interlude(self) -> list[Part]:
        return [*self.scene.interlude(), self._onward(), self._banner(), *self._surroundings()]

    def _banner(self, **context: object) -> Part:
        table = self.table
        playing = table.status == Status.PLAYING
        return self._part(
            "banner", playing=playing, paused=table.paused, last=table.is_last_game, **context
        )

    def _surroundings(self) -> list[Part]:
        table = self.table
        playing = table.status == Status.PLAYING
        menu = self._part(
            "menu",
            game=table.game,
            title=self.box.title,
            can_pause=playing and not table.public and not table.paused,
            summary=self._summary,
            # During a scene, for everyone: the wording must not say who is about to go out.
            plain_leave=bool(table.interlude) or (self.out and table.is_last_game),
            wide=self.wide,
        )
        return [menu, self._running_score]

    @cached_property
    def _running_score(self) -> Part:
        # Without this game's own points, which would give its last scene away.
        before = self.match.before_this_game()
        scores = list(zip(self.players, before.points, strict=True)) if before.length > 1 else []
        return self._part("running", match=before, scores=scores)

    def _onward(self) -> Part:
        table = self.table
        ready = self.seat is not None and self.players[self.seat].ready
        awaited = (self.players[seat.number].name for seat in table.awaited_seats if ready)
        return self._part(
            "onward",
            moment=moment_of(table) if table.interlude else "",
            next_game=table.interlude == Interlude.STANDINGS,
            awaited=_listed(awaited),
            deadline=table.deadline and round(table.deadline.timestamp() * 1000),
        )

    def _finished(self, result: Standing) -> list[Part]:
        match = self.match
        rankings = Rankings(self.players, self.scene, match, self.table.result)
        parts = [
            self._part("winner", match=match, winners=rankings.winners()),
            self._part("ranking", rows=rankings.ranking()),
            self._part(
                "again",
                match=match,
                wide=self.wide,
                later=self._address(match.later),
                rematch=self._address(self.rematch.id if self.rematch else None),
            ),
        ]
        if match.length > 1:
            table = {"rows": rankings.standings(), "tie_breaks": rankings.tie_breaks()}
            parts += [self._part("standings", match=match, wide=self.wide, **table), self._onward()]
        return [*parts, *self.scene.ending(result)]

    def _address(self, table_id: str | None) -> str:
        return reverse("wide_table" if self.wide else "table", args=[table_id]) if table_id else ""


def _listed(names: Iterable[str]) -> str:
    return get_text_list(list(names), _("and"))


def _events_in(stamp: str, default: int) -> int:
    count = stamp.rpartition("-")[2]
    return int(count) if count.isdecimal() and len(count) < 10 else default
