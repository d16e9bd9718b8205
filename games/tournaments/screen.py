"""A tournament's live page, for one viewer or for a projector."""

import time
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise

from django.urls import reverse
from django.utils import timezone

from accounts.models import Viewer
from games.decks.faces import copied_families
from games.tables.actions.umpiring import call_for
from games.tables.addresses import Invitation
from games.tables.box import boxes
from games.tables.parts import Page, Part, in_milliseconds
from games.tournaments import timing
from games.tournaments.admission import objection_to, shortage_in
from games.tournaments.formats import fits_one_table
from games.tournaments.models import Phase, State, Tournament
from games.tournaments.records import Entrant, Names, record_of
from games.tournaments.rows import Board, Row, boards_of, row_of, steps_of
from games.tournaments.wording import (
    LAST_DEEDS,
    lines_of,
    ordinal,
    podium_in_words,
    round_name,
    summary_of,
)

# Other pages have the rest.
ROWS_SHOWN = 40
FACES_SHOWN = 100
TABLES_SHOWN = 20
ACTS_SHOWN = 4

CONFETTI = ("red", "yellow", "sky", "pink", "lime", "orange", "violet") * 5


class Screen:
    def __init__(
        self, tournament: Tournament, viewer: Viewer, origin: str, wide: bool = False
    ) -> None:
        """A `wide` screen is for a whole room to see, so it is no player's."""
        self.tournament, self.viewer, self.origin, self.wide = tournament, viewer, origin, wide
        self.record = record_of(tournament)
        self.names = Names(self.record, viewer)
        self.runs = tournament.is_run_by(viewer)
        self.entry_id = None if wide else self.record.entry_of.get(viewer.pk or 0)
        self.standing = self.record.standing_of.get(self.entry_id or 0)
        # As far as its own row says, should the rounds read since be further on.
        self.rounds = self.record.rounds[: tournament.round_number]
        self.playing = tournament.phase == Phase.PLAYING
        self.resting = tournament.phase == Phase.RESTING
        # A projector stays on the last results while the countdown runs.
        shows_tables = self.playing or (wide and self.resting and not self._awaits_organiser)
        self.boards = self._boards() if shows_tables else []
        self.lines = lines_of(tournament.acts.all(), self.names, ACTS_SHOWN)

    @property
    def stamp(self) -> str:
        """Two pages with the same stamp show the same."""
        progress = sum(board.percent for board in self.boards)
        away = sum(chair.away for board in self.boards for chair in board.chairs)
        return f"{self.viewer.pk or 0}-{self.tournament.revision}-{progress}-{away}"

    def page(self) -> Page:
        tournament = self.tournament
        parts = [
            self._heading(),
            self._invitation(),
            self._controls(),
            self._podium(),
            self._tables(),
            self._crowd(),
            self._standings(),
            self._part("log", lines=self.lines),
        ]
        if not self.wide:
            parts += [
                self._me(),
                self._part(
                    "terms",
                    summary=summary_of(tournament),
                    runs=self.runs,
                    families=copied_families(tournament.deck_id) if tournament.deck_id else (),
                ),
            ]
        pulse = {"stamp": self.stamp, "now": round(time.time() * 1000)}
        parts.append(Part("pulse", "tables/_pulse.jinja", pulse))
        idle = self.runs and not self.entry_id  # an organiser who does not play
        context = {"phase": tournament.phase, "runs": self.runs, "idle": idle}
        layout = "tournaments/projector.html" if self.wide else "tournaments/hall.html"
        return Page(layout, context, parts)

    def _part(self, part: str, **context: object) -> Part:
        tournament = self.tournament
        usual = {"tournament_id": tournament.id, "game": tournament.game, "wide": self.wide}
        return Part(
            part, f"tournaments/_{part}.html", usual | context | {"phase": tournament.phase}
        )

    @property
    def _next_is_final(self) -> bool:
        tournament = self.tournament
        if not self.resting:
            return False
        if tournament.is_knockout:
            return fits_one_table(len(self.record.contenders), tournament.sizes)
        return tournament.round_number >= tournament.round_count

    @property
    def _round_name(self) -> str:
        """Of the round being played, or else of the next."""
        tournament, number = self.tournament, self.tournament.round_number
        count = None if tournament.is_knockout else tournament.round_count
        if self.playing:
            return round_name(number, self.rounds[-1].final, count)
        return round_name(number + 1, self._next_is_final, count)

    def _heading(self) -> Part:
        tournament = self.tournament
        last = next((line.text for line in self.lines if line.deed in LAST_DEEDS), "")
        following = Tournament.objects.live().filter(previous=tournament)
        deadline = tournament.deadline
        far_off = deadline and deadline > timezone.now() + timing.LONGEST_COUNTDOWN
        return self._part(
            "heading",
            name=tournament.name,
            round=self._round_name if tournament.is_live else "",
            paused=bool(tournament.paused_at),
            starts_at=deadline,
            deadline=None if tournament.paused_at or far_off else in_milliseconds(deadline),
            reason=last,
            following=following.values_list("code", "starts_at").first()
            if tournament.weekly
            else None,
        )

    def _invitation(self) -> Part:
        tournament, invitation = self.tournament, None
        if tournament.takes_entries:
            path = reverse("join_tournament", args=[tournament.code])
            invitation = Invitation.to(tournament.code, self.origin, path)
        group = tournament.group.name if tournament.group else ""
        return self._part("invitation", invitation=invitation, group=group, runs=self.runs)

    def _controls(self) -> Part:
        if not self.runs:
            return self._part("controls")
        tournament = self.tournament
        asking = [e.id for e in self.record.entrants.values() if e.state == State.ASKING]
        return self._part(
            "controls",
            runs=True,
            live=tournament.is_live,
            paused=bool(tournament.paused_at),
            round=tournament.round_number,
            next_round=tournament.round_number + 1,
            shortage=shortage_in(tournament, len(self.record.present)),
            weekly=tournament.weekly,
            final=self._next_is_final,
            timed=bool(tournament.deadline),
            asking=self.names.of(asking[:FACES_SHOWN] if tournament.has_room_for_more else ()),
            winners=bool(self.record.winners),
        )

    def _me(self) -> Part:
        tournament = self.tournament
        if not self.entry_id:
            has_door = tournament.takes_entries if self.runs else tournament.has_room_for_more
            objection = objection_to(tournament, self.viewer) if tournament.is_live else ""
            return self._part(
                "me",
                code=tournament.code if has_door else "",
                on_time=tournament.takes_entries,
                known=self.viewer.is_authenticated,  # so that there is no name to ask for
                objection=objection if self.viewer.is_authenticated else "",
                runs=self.runs,
            )
        me, standing = self.names(self.entry_id), self.standing
        steps = steps_of(standing, self.record, self.names) if standing else []
        step = steps[-1] if steps and steps[-1].round == tournament.round_number else None
        number = step.table if step and not step.place else None
        board = next((board for board in self.boards if board.number == number), None)
        return self._part(
            "me",
            me=me,
            step=step and replace(step, opponents=(), opposition=""),
            table_id=board and board.table_id,
            call=call_for(self.viewer) if board else "",
            place=ordinal(standing.place) if standing and any(s.points for s in steps) else "",
            prize=standing in self.record.winners,
            contender=self.entry_id in self.record.contenders,
            may_return=me.state != State.IN and self.record.could_return(self.entry_id),
            knockout=tournament.is_knockout,
            knocked_out=bool(standing) and self.record.is_knocked_out(self.entry_id),
            final=self._next_is_final,
            asked_if_ready=self._awaits_organiser,
        )

    @property
    def _awaits_organiser(self) -> bool:
        return self.resting and self.tournament.rest_seconds is None

    def _boards(self) -> list[Board]:
        """The viewer's own, then those still playing, as many as fit."""
        tables = self.rounds[-1].tables

        def interest(number: int) -> tuple[bool, bool]:
            own = self.entry_id and any(f.entrant == self.entry_id for f in tables[number - 1])
            return not own, bool(tables[number - 1][0].place)

        numbers = sorted(sorted(range(1, len(tables) + 1), key=interest)[:TABLES_SHOWN])
        return boards_of(self.record, self.names, len(self.rounds), numbers)

    def _tables(self) -> Part:
        if not self.boards:
            return self._part("tables")
        latest = self.rounds[-1]
        return self._part(
            "tables",
            boards=self.boards,
            round=len(self.rounds),
            final=latest.final,
            count=len(latest.tables),
            done=sum(bool(table[0].place) for table in latest.tables),
            bye=latest.bye and self.names(latest.bye),
            mine=self.entry_id,
            may_watch=self.record.may_watch(self.viewer),
        )

    def _crowd(self) -> Part:
        """Who is in, before the start; who is ready, while a round waits for the organiser."""
        record, part = self.record, partial(self._part, "crowd", mine=self.entry_id)
        if self._awaits_organiser:
            ids = sorted(record.contenders, key=lambda id: (record.entrants[id].ready, id))
            ready = sum(record.entrants[id].ready for id in ids)
            faces = sorted(ids[:FACES_SHOWN])
            return part(faces=self.names.of(faces), count=len(ids), ready=ready)
        if self.tournament.phase != Phase.ENTERING:
            return part()
        faces = record.present[-FACES_SHOWN:]
        return part(faces=self.names.of(faces), count=len(record.present))

    def _standings(self) -> Part:
        standings = self.record.standings if self.rounds else []
        shown = standings[:ROWS_SHOWN]
        if standings and self.standing and self.standing not in shown:
            shown.append(self.standing)
        rows = [row_of(standing, self.record, self.names) for standing in shown]
        return self._part(
            "standings",
            rows=rows,
            parted=not self.tournament.is_knockout and any(map(_are_parted, pairwise(rows))),
            downloadable=self.runs or not self.tournament.is_live,
            more=len(standings) - len(shown),
            ranked=any(finish.place for p in self.rounds for table in p.tables for finish in table),
            mine=self.entry_id,
            by_score=self.tournament.by_score,
            score_name=str(boxes()[self.tournament.game].score_name),
        )

    def _podium(self) -> Part:
        steps: list[tuple[int, tuple[Entrant, ...]]] = [
            (place, self.names.of([row.entrant for row in level]))
            for place, level in groupby(self.record.winners, lambda row: row.place)
        ]
        return self._part("podium", steps=steps, words=podium_in_words(steps), confetti=CONFETTI)


def _are_parted(neighbours: tuple[Row, Row]) -> bool:
    """By a tie-break."""
    above, below = neighbours
    level = bool(above.addends and below.addends) and above.total == below.total
    return level and above.place != below.place and not above.finalist
