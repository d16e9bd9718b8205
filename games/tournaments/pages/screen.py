"""A tournament's live page, for one viewer or for a projector."""

import time
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString

from accounts.models import Reach, Viewer
from accounts.names import ANIMALS
from games.decks.faces import FamilyFace, copied_families
from games.tables.game_app import game_apps
from games.tables.pages.addresses import JoinLink
from games.tables.pages.parts import Page, Part, in_milliseconds
from games.tables.pages.prefetch import table_files
from games.tables.pages.rendering import active_renderer
from games.tournaments import timing
from games.tournaments.admission import objection_to, shortage_in
from games.tournaments.entrants import Entrant
from games.tournaments.formats import fits_one_table
from games.tournaments.models import Phase, Season, State
from games.tournaments.pages.data import Value
from games.tournaments.pages.podium import podium_of
from games.tournaments.pages.rows import Board, draws_after, key_to, row_of, steps_of
from games.tournaments.pages.snapshots import Snapshot
from games.tournaments.pages.wording import (
    FINAL_KINDS,
    Line,
    lines_of,
    ordinal,
    round_name,
    summary_of,
)
from games.tournaments.seasons.data import evening_of

# Other pages have the rest.
ROWS_SHOWN = 40
FACES_SHOWN = 100
TABLES_SHOWN = 20
DRAWS_SHOWN = 8


class Screen:
    def __init__(
        self, snapshot: Snapshot, viewer: Viewer, reach: Reach, origin: str, wide: bool = False
    ) -> None:
        """A `wide` screen is for a projector, so it is no player's."""
        self.snapshot, self.viewer, self.reach = snapshot, viewer, reach
        self.origin, self.wide = origin, wide
        self.tournament, self.data = snapshot.tournament, snapshot.data
        self.rounds, self.names = snapshot.rounds, snapshot.names_for(viewer, reach)
        self.runs = self.tournament.is_run_by(viewer, reach)
        self.entry_id = None if wide else self.data.entry_of.get(viewer.pk or 0)
        self.standing = self.data.standing_of.get(self.entry_id or 0)
        self.playing = self.tournament.phase == Phase.PLAYING
        self.resting = self.tournament.phase == Phase.RESTING
        # A projector stays on the last results while the countdown runs.
        shows_tables = self.playing or (wide and self.resting and not self._awaits_organiser)
        self.boards = self._boards() if shows_tables else []

    @property
    def stamp(self) -> str:
        """Identifies what the page shows: two pages with the same stamp are alike."""
        progress = sum(board.percent for board in self.boards)
        away = sum(seat.away for board in self.boards for seat in board.seats)
        revision = self.tournament.revision + self.data.tournament.revision  # which may lag
        return f"{self.viewer.pk or 0}-{revision}-{progress}-{away}"

    def page(self, call: str = "") -> Page:
        """`call` is the address of a table that waits for the viewer. A socket sends its own."""
        tournament, lines = self.tournament, tuple(lines_of(self.snapshot.log, self.names))
        parts = [
            self._heading(lines),
            self._invitation(),
            self._controls(),
            self._podium(),
            self._lots(),
            self._tables(),
            self._crowd(),
            self._standings(),
            self._shared_part("log", lines=lines),
        ]
        if tournament.season_id and tournament.phase == Phase.FINISHED:
            parts.append(self._season())
        if not self.wide:
            parts += [
                self._prefetch(),
                self._me(call),
                self._shared_part(
                    "terms",
                    summary=self._once("summary", lambda: tuple(summary_of(tournament))),
                    runs=self.runs,
                    families=self._families,
                ),
            ]
        metadata = {"stamp": self.stamp, "now": round(time.time() * 1000)}
        parts.append(Part("metadata", "tables/_metadata.jinja", metadata))
        idle = self.runs and not self.entry_id  # an organiser who does not play
        context = {"phase": tournament.phase, "runs": self.runs, "idle": idle}
        layout = "tournaments/projector.html" if self.wide else "tournaments/personal.html"
        return Page(layout, context, parts)

    def _part(self, part: str, **context: object) -> Part:
        tournament = self.tournament
        usual = {"tournament_id": tournament.id, "game": tournament.game, "wide": self.wide}
        return Part(
            part, f"tournaments/_{part}.html", usual | context | {"phase": tournament.phase}
        )

    def _shared_part(self, part: str, **context: Hashable) -> Part:
        """A part that is rendered once for all the pages whose context is the same."""
        return replace(self._part(part, **context), recurs=True)

    def _once(self, what: Hashable, work_out: Callable[[], Value]) -> Value:
        return self.data.once((what, self.names.audience), work_out)

    @property
    def _next_is_final(self) -> bool:
        tournament = self.tournament
        if not self.resting:
            return False
        if tournament.is_knockout:
            return fits_one_table(len(self.data.contenders), tournament.sizes)
        return tournament.round_number >= tournament.round_count

    @property
    def _round_name(self) -> str:
        """The name of the round being played, or else of the next."""
        tournament, number = self.tournament, self.tournament.round_number
        count = None if tournament.is_knockout else tournament.round_count
        if self.playing:
            return round_name(number, self.rounds[-1].final, count)
        return round_name(number + 1, self._next_is_final, count)

    def _heading(self, lines: Sequence[Line]) -> Part:
        tournament = self.tournament
        last = next((line.text for line in lines if line.kind in FINAL_KINDS), "")
        deadline = tournament.deadline
        far_off = deadline and deadline > timezone.now() + timing.LONGEST_COUNTDOWN
        return self._shared_part(
            "heading",
            name=tournament.name,
            round=self._round_name if tournament.is_live else "",
            paused=bool(tournament.paused_at),
            starts_at=deadline,
            deadline=None if tournament.paused_at or far_off else in_milliseconds(deadline),
            reason=last,
            following=self.snapshot.following,
            skipped=tournament.skipped,
        )

    def _invitation(self) -> Part:
        tournament, invitation = self.tournament, None
        if tournament.takes_entries:
            path = reverse("join_tournament", args=[tournament.code])
            invitation = JoinLink.to(tournament.code, self.origin, path)
        group = tournament.group.name if tournament.group else ""
        return self._shared_part("invitation", invitation=invitation, group=group, runs=self.runs)

    def _controls(self) -> Part:
        if not self.runs:
            return self._shared_part("controls")
        tournament = self.tournament
        asking = [e.id for e in self.data.entrants.values() if e.state == State.ASKING]
        return self._part(
            "controls",
            runs=True,
            live=tournament.is_live,
            paused=bool(tournament.paused_at),
            round=tournament.round_number,
            next_round=tournament.round_number + 1,
            shortage=shortage_in(tournament, len(self.data.present)),
            short_of_cards=tournament.short_of_cards and tournament.is_live,
            repeats=bool(tournament.repeats),
            final=self._next_is_final,
            timed=bool(tournament.deadline),
            asking=self.names.of(asking[:FACES_SHOWN] if tournament.has_room_for_more else ()),
            winners=bool(self.data.winners),
        )

    def _me(self, call: str) -> Part:
        tournament = self.tournament
        if not self.entry_id:
            may_enter = tournament.takes_entries if self.runs else tournament.has_room_for_more
            live = tournament.is_live
            objection = objection_to(tournament, self.viewer, self.reach) if live else ""
            return self._part(
                "me",
                code=tournament.code if may_enter else "",
                on_time=tournament.takes_entries,
                known=self.viewer.is_authenticated,  # so that there is no name to ask for
                objection=objection if self.viewer.is_authenticated else "",
                runs=self.runs,
            )
        me, standing = self.names(self.entry_id), self.standing
        steps = steps_of(standing, self.data, self.names) if standing else []
        step = steps[-1] if steps and steps[-1].round == tournament.round_number else None
        number = step.table if step and not step.place else None
        board = next((board for board in self.boards if board.number == number), None)
        place = standing.place if standing else None
        draws = () if self.playing else self.data.draws.get(len(self.rounds), ())
        return self._part(
            "me",
            me=me,
            step=step and replace(step, opponents=(), opposition=""),
            table_id=board and board.table_id,
            call=call if board else "",
            gain=step and step.counted and (step.score if tournament.by_score else step.points),
            gain_name=str(game_apps()[tournament.game].score_name) if tournament.by_score else "",
            place=ordinal(place) if place and any(s.points for s in steps) else "",
            played=bool(standing),
            by_lot=any(self.entry_id in (*draw.won, *draw.lost) for draw in draws),
            prize=standing in self.data.winners,
            contender=self.entry_id in self.data.contenders,
            may_return=me.state != State.IN and self.data.could_return(self.entry_id),
            knockout=tournament.is_knockout,
            knocked_out=bool(standing) and self.data.is_knocked_out(self.entry_id),
            final=self._next_is_final,
            asked_if_ready=self._awaits_organiser,
        )

    @property
    def _awaits_organiser(self) -> bool:
        return self.resting and self.tournament.rest_seconds is None

    def _boards(self) -> list[Board]:
        """The tables to show: the viewer's own, then those still playing, as many as fit."""
        tables = self.rounds[-1].tables
        order = self.data.once(
            ("tables", len(self.rounds)),
            lambda: sorted(range(1, len(tables) + 1), key=lambda n: bool(tables[n - 1][0].place)),
        )
        result = self.standing.results[len(self.rounds) - 1] if self.standing else None
        own = [result.table] if result and result.table else []
        numbers = [*own, *(number for number in order[:TABLES_SHOWN] if number not in own)]
        return [self.snapshot.progress.board(n, self.names) for n in sorted(numbers[:TABLES_SHOWN])]

    def _tables(self) -> Part:
        if not self.boards:
            return self._shared_part("tables")
        latest, may_watch = self.rounds[-1], not self.wide and self.data.may_watch(self.viewer)

        def item(board: Board) -> dict[str, Hashable]:
            seated = any(seat.entrant.id == self.entry_id for seat in board.seats)
            mine = self.entry_id if seated else None
            return {"board": board, "mine": mine, "final": latest.final, "may_watch": may_watch}

        return self._part(
            "tables",
            items=list_items("table", map(item, self.boards)),
            shown=len(self.boards),
            round=len(self.rounds),
            count=len(latest.tables),
            done=sum(bool(table[0].place) for table in latest.tables),
            bye=latest.bye and self.names(latest.bye),
        )

    def _lots(self) -> Part:
        """The lots just drawn, the viewer's own first."""
        draws = [] if self.playing else draws_after(len(self.rounds), self.data, self.names)
        draws.sort(key=lambda draw: all(e.id != self.entry_id for side in draw for e in side))
        more = len(draws) > DRAWS_SHOWN
        return self._part("lots", draws=draws[:DRAWS_SHOWN], more=more, round=len(self.rounds))

    def _crowd(self) -> Part:
        """Who is in, before the start; who is ready, while a round waits for the organiser."""
        asked = self._awaits_organiser
        if not asked and self.tournament.phase != Phase.ENTERING:
            return self._shared_part("crowd")
        faces, count, ready = self._once(("faces", asked), self._faces)
        items = ({"entrant": e, "asked": asked, "own": e.id == self.entry_id} for e in faces)
        return self._part(
            "crowd", items=list_items("face", items), shown=len(faces), count=count, ready=ready
        )

    def _faces(self) -> tuple[tuple[Entrant, ...], int, int | None]:
        """The entrants to show, how many there are in all, and how many are ready."""
        data = self.data
        if not self._awaits_organiser:
            return self.names.of(data.present[-FACES_SHOWN:]), len(data.present), None
        ids = sorted(data.contenders, key=lambda id: (data.entrants[id].ready, id))
        ready = sum(data.entrants[id].ready for id in ids)
        return self.names.of(sorted(ids[:FACES_SHOWN])), len(ids), ready

    def _standings(self) -> Part:
        if not self.rounds:
            return self._shared_part("standings")
        standings = self.data.standings
        row = partial(row_of, data=self.data, names=self.names)
        rows = self._once("rows", lambda: list(map(row, standings[:ROWS_SHOWN])))
        if self.standing and all(shown.entrant.id != self.entry_id for shown in rows):
            rows = [*rows, row(self.standing)]
        ranked = any(table[0].place for played in self.rounds for table in played.tables)
        usual = {"ranked": ranked, "wide": self.wide}
        items = ({"row": row, "own": row.entrant.id == self.entry_id, **usual} for row in rows)
        return self._part(
            "standings",
            items=list_items("row", items),
            shown=len(rows),
            key=key_to(rows, self.tournament),
            as_announced=self.data.keeps_announced_places,
            downloadable=self.runs or not self.tournament.is_live,
            more=len(standings) - len(rows),
            by_score=self.tournament.by_score,
            score_name=str(game_apps()[self.tournament.game].score_name),
        )

    def _prefetch(self) -> Part:
        """What an entrant's table will need, for their phone to fetch while it waits."""
        tournament = self.tournament

        def files() -> str:
            avatars = (self.names(entry_id).avatar for entry_id in self.data.entrants)
            # With every animal, the list seldom changes as people enter.
            return " ".join(
                table_files(
                    tournament.game,
                    self._families,
                    [*ANIMALS, *avatars],
                    by_answer=bool(tournament.choices.get("quiz")),
                )
            )

        waits = self.entry_id and tournament.is_live
        context = {"files": self._once("files", files) if waits else ""}
        return Part("prefetch", "tournaments/_prefetch.html", context, recurs=True)

    @property
    def _families(self) -> tuple[FamilyFace, ...]:
        return copied_families(self.tournament.deck_id) if self.tournament.deck_id else ()

    def _podium(self) -> Part:
        return self._shared_part("podium", **podium_of(self.data.winners, self.names))

    def _season(self) -> Part:
        """Where the podium leads on to. Its queries are made once for a whole class."""
        data, season_id = self.data, self.tournament.season_id
        seasons = partial(Season.objects.visible_to, self.viewer, self.reach)
        if not data.once(("season", self.reach), lambda: seasons().filter(pk=season_id).exists()):
            return self._shared_part("season")
        results = data.once("season's points", lambda: evening_of(data.tournament).results)
        result = results.get(self.viewer.pk or 0) if self.entry_id else None
        return self._shared_part("season", season_id=season_id, points=result and result.points)


def list_items(name: str, contexts: Iterable[dict[str, Hashable]]) -> SafeString:
    """A list's items, each rendered once for everybody: only the viewer's own differs."""
    renderer, template = active_renderer(), f"tournaments/_{name}.html"
    return SafeString("".join([renderer.cached(template, **context) for context in contexts]))
