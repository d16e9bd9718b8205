"""What someone has missed at an unhurried table, which they read before they see the present.

The game waits for no reader. What is left to read follows from the log: all that comes after the
seat's own last move, or after `Seat.caught_up` if that is later.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from accounts.models import Viewer
from games.tables import timing
from games.tables.game_app import TableInfo, Told, game_apps
from games.tables.models import Chooser, Seat, Status, Table
from games.tables.pages.replays import Step, steps_of


@dataclass(frozen=True, slots=True)
class Story:
    """One page of it. A page ends with the first scene, such as a showdown."""

    start: int  # the versions between which it lies
    end: int
    lines: tuple[str, ...]  # HTML
    told: list[Told]
    has_played: bool


class Missed:
    def __init__(self, table: Table, viewer: Viewer) -> None:
        """A shared device whose hands are covered reads for all its seats, and sees no secret."""
        self.table, self.held = table, table.seats_held_by(viewer)
        self.game_app, on_show = game_apps()[table.game], table.seat_on_show(viewer)
        self.seat = on_show.number if on_show else None
        readers = [on_show] if on_show else self.held
        self.steps = steps_of(table)
        self.has_played = any(_is_by(step, readers) for step in self.steps)
        # Each seat of a shared device reads its own at its turn, but the end is told once for all.
        for_all = len(readers) > 1 and table.status == Status.FINISHED
        since = (min if for_all else max)(map(self._read_by, readers))
        self.unread = [step for step in self.steps if step.version > since]
        moves = (step for step in self.unread if step.seat is not None)
        self.moves = [step for step in moves if for_all or not _is_by(step, readers)]
        self.has_scene = any(map(self._is_scene, self.unread))

    def __bool__(self) -> bool:
        return bool(self.moves) or self.has_scene

    def is_to_be_told(self, events_shown: int | None) -> bool:
        """Whether the story takes the table's place, on a page that has followed so many events.

        Someone who is watching sees each move at the table itself, with no tap.
        """
        if not self:
            return False
        if self.has_scene or self.table.status == Status.FINISHED:
            return True
        mover = next((seat for seat in self.held if seat.number == self.table.to_move), None)
        if len(self.held) > 1 and mover and not mover.replaced:
            return self.seat == mover.number  # once the device is in their hands
        if events_shown is None:
            return True
        new = self._moves_after(events_shown)
        return new > 1 or (new == 1 and self._followed_a_silence())

    def story(self, info: TableInfo) -> Story:
        scene, first = self.game_app.scene(info, self.seat), self.unread[0]
        read = self.steps[: -len(self.unread)]
        scene.see([event.seen_by(self.seat) for step in read for event in step.events])
        lines, told = [], []
        for step in self.unread:
            scene.see(events := [event.seen_by(self.seat) for event in step.events])
            lines.append(scene.recount(events))
            told += scene.narration(events)
            if self._is_scene(step):
                break
        return Story(first.version, step.version, tuple(filter(None, lines)), told, self.has_played)

    def _read_by(self, seat: Seat) -> int:
        """Its last move is told again: it is a reminder, and may have brought a scene about."""
        own = [step.version - 1 for step in self.steps if _is_by(step, [seat])]
        return max([*own, seat.caught_up])

    def _is_scene(self, step: Step) -> bool:
        return self.game_app.interlude_seconds([event.seen_by(None) for event in step.events]) > 0

    def _moves_after(self, events_shown: int) -> int:
        events = moves = 0
        for step in self.steps:
            events += len(step.events)
            moves += (
                events > events_shown
                and step.version >= self.moves[0].version
                and step.seat is not None
            )
        return moves

    def _followed_a_silence(self) -> bool:
        """Whether the last move was so long in coming that nobody was still looking."""
        log = self.table.log.filter(number__lt=self.moves[-1].version).order_by("-number")
        latest = log.exclude(chosen_by=Chooser.CHANCE).values_list("played_at", flat=True)[:2]
        times = [*latest, self.table.started_at or self.table.created_at]
        return times[0] - times[1] > timing.IDLE_AFTER


def first_unseen(table: Table, viewer: Viewer) -> Table:
    """This table, or the earliest of the games that led to it whose end the viewer has missed."""
    first = table
    while table.previous_id and not _has_begun(table, viewer):
        earlier = table.previous
        if not (earlier and earlier.unhurried and earlier.seat_of(viewer)):
            break
        if Missed(table := earlier, viewer):
            first = table
    return first


def _has_begun(table: Table, viewer: Viewer) -> bool:
    """Whether they have read or played any of this game. So much is true of a spectator."""
    held = table.seats_held_by(viewer)
    if not held or any(seat.caught_up for seat in held):
        return True
    numbers = [seat.number for seat in held]
    return table.log.filter(chosen_by=Chooser.PERSON, entry__seat__in=numbers).exists()


def _is_by(step: Step, seats: Sequence[Seat]) -> bool:
    return step.chosen is not None and any(seat.number == step.seat for seat in seats)
