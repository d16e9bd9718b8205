"""A finished game: its record, and its pages step by step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from games.records import FORMAT
from games.rules.entries import Json, Move, Seat, Shuffle
from games.rules.game import Event, Game
from games.rules.history import read_line
from games.tables.game_app import TableInfo, Turn, game_apps
from games.tables.models import Chooser, Table
from games.tables.pages.parts import Page, Part
from games.tables.players import Player, players_at, whose_turn

STEP_SECONDS = 2.5

# Whose cards a replay shows: a seat's, all, or none as for a spectator.
Viewpoint = Seat | Literal["all"] | None


def record_of(table: Table) -> Json:
    return {
        "format": FORMAT,
        "game": table.game,
        "players": table.players,
        "options": table.options,
        "log": list(table.log.values_list("entry", flat=True)),
    }


@dataclass(frozen=True, slots=True)
class Step:
    """A deal, or a move with whatever else chance answered it with."""

    position: Game
    events: Sequence[Event]
    chosen: Move | None = None  # if a person chose it, and not a bot or the clock
    seat: Seat | None = None  # whose move it is
    version: int = 0  # once it is played


def steps_of(table: Table) -> list[Step]:
    game, steps = table.first_position(), list[Step]()
    log = table.log.filter(number__lt=table.version).values_list("entry", "chosen_by")
    for version, (line, chooser) in enumerate(log, 1):
        seat, entry = read_line(game, line)
        game, events = game.play(seat, entry)
        chosen = entry if isinstance(entry, Move) and chooser == Chooser.PERSON else None
        if steps and not isinstance(entry, Move | Shuffle):
            last = steps.pop()
            events, chosen, seat = [*last.events, *events], last.chosen, last.seat
        steps.append(Step(game, events, chosen, seat, version))
    return steps


class Replay:
    """One step of a game, from one viewpoint. The caller has checked that the game is over."""

    def __init__(
        self, table: Table, steps: Sequence[Step], number: int, viewpoint: Viewpoint
    ) -> None:
        self.steps, self.number, self.viewpoint = steps, number, viewpoint
        self.game_app, self.info = game_apps()[table.game], TableInfo.of(table)
        self.places = table.result.official_places  # as its last screen has them
        self.seat = viewpoint if isinstance(viewpoint, int) else None
        # Who was away or replaced at the end says nothing of this step.
        self.players = tuple(
            Player(p.number, p.name, p.avatar, team=p.team) for p in players_at(table)
        )
        self.scene = self.game_app.scene(self.info, self.seat)
        self.scene.see([event for step in steps[: number + 1] for event in self._seen(step)])
        if viewpoint == "all":
            self.scene.uncover(steps[number].position)

    @property
    def landmarks(self) -> list[tuple[int, str]]:
        named = (self.scene.landmark(self._seen(step)) for step in self.steps)
        return [(number, name) for number, name in enumerate(named) if name]

    def page(self, acted: bool) -> Page:
        """`acted` animates and narrates the step, for someone who has just seen the last."""
        step = self.steps[self.number]
        events, position = self._seen(step), step.position
        prompt = self._prompt(position)
        if interlude := self.game_app.interlude_seconds(events):
            layout, parts = "tables/interlude.html", self.scene.interlude()
            parts += [replace(prompt, slot="onward")] if position.over else []
        else:
            turn = Turn(self.players, position.to_move, legal=(), clock=None)
            parts = [prompt if part.id == prompt.id else part for part in self.scene.parts(turn)]
            layout = self.scene.layout
        cues = self.scene.cues(events) if acted else ""
        told = self.scene.narration(events) if acted else []
        metadata = {"cues": cues, "told": told, "seconds": STEP_SECONDS + interlude / 2}
        context = {"title": self.game_app.title, "seat": self.seat, "info": self.info}
        hidden = Part("metadata", "tables/replays/_metadata.html", metadata)
        return Page(layout, context, [*parts, hidden])

    def _prompt(self, position: Game) -> Part:
        mover = position.to_move
        context = {
            "mover": None if mover is None else self.players[mover],
            "whose_turn": "" if mover is None else whose_turn(self.players[mover].name),
            "winners": [p for p in self.players if position.over and self.places[p.number] == 1],
            "viewpoint": None if self.seat is None else self.players[self.seat],
        }
        return Part("prompt", "tables/replays/_prompt.html", context)

    def _seen(self, step: Step) -> list[Json]:
        if self.viewpoint == "all":
            return [event.in_full() for event in step.events]
        return [event.seen_by(self.seat) for event in step.events]
