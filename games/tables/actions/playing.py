"""Playing a move. Every move goes through here, a person's or a bot's."""

from secrets import SystemRandom

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Viewer
from games.rules.entries import Entry, Json, read_entry
from games.rules.errors import RuleError
from games.rules.game import Result as Standing
from games.rules.game import places_with_leavers_last
from games.rules.history import History
from games.tables import timing
from games.tables.actions.changes import (
    begin_interlude,
    held_seats,
    publish,
    require_status,
    start_waiting,
)
from games.tables.game_app import TableInfo, game_apps
from games.tables.live.news import encode_move
from games.tables.models import Chooser, Interlude, Move, Presence, Result, Seat, Status, Table
from games.tables.refusals import Illegal, Refusal, Repeated, Stale
from games.tables.signals import game_finished
from games.tables.storage.histories import all_have_played, history_of, keep_history
from games.tables.storage.statements import insert, lock_table


def play(table_id: str, viewer: Viewer, version: int, move: object, quizzed: bool = True) -> Json:
    """Commits a person's move, or raises a `Refusal`. Returns news that holds every secret.

    `version` is the one that the move was chosen in, so a late or doubled one does no harm.
    Only a program is not `quizzed`.
    """
    with transaction.atomic():
        table = lock_table(table_id)
        held = held_seats(table, viewer)
        seat = next((seat for seat in held if seat.number == table.to_move), held[0])
        if any(_is_logged(table, each, version, move) for each in held):
            raise Repeated(_("This move has already been played."))
        _check_moment(table, version)
        if seat.replaced:
            raise Refusal(_("A bot is playing for you. Take your seat back first."))
        if seat.number != table.to_move:
            raise Illegal(_("It is not your turn."))
        return _play(table, seat, move, Chooser.PERSON, quizzed)


def play_when_due(table_id: str, version: int, move: object) -> None:
    """Commits a bot's move: for its own seat after its pause, or for a person out of time."""
    with transaction.atomic():
        table = lock_table(table_id)
        _check_moment(table, version)
        assert table.to_move is not None
        seat = table.seating[table.to_move]
        # The seat may have been taken back, or the game paused and resumed, while the bot thought.
        if table.interlude or not is_due(table) or not (seat.played_by_bot or table.clock):
            raise Stale(_("The game has moved on, so that move was not played."))
        _play(table, seat, move, Chooser.BOT if seat.played_by_bot else Chooser.CLOCK)


def _play(table: Table, seat: Seat, move: object, chooser: Chooser, quizzed: bool = False) -> Json:
    before = history_of(table)
    try:
        entry = read_entry(move, before.game.move_kinds())
        after = before.then(seat.number, entry)
    except RuleError as error:
        del table.seating  # to be read again, with its names
        reason = game_apps()[table.game].scene(TableInfo.of(table), seat.number).explain(error)
        raise Illegal(_("That move is not allowed. %(reason)s") % {"reason": reason}) from None
    if quizzed and not _is_earned(table, seat, before, entry):
        raise Illegal(_("That card is locked. Name it first, and then you can ask for it."))
    line = Move(entry={"seat": seat.number, **entry.to_json()}, chosen_by=chooser)
    return _commit(
        table, before, after, [line], seats_changed=_note_attendance(table, seat, chooser)
    )


def _is_earned(table: Table, seat: Seat, history: History, entry: Entry) -> bool:
    if not (quiz := game_apps()[table.game].quiz(table, seat.number)):
        return True
    quiz.see(history.seen_by(seat.number))
    if not quiz.allows(entry):
        quiz.read_answers(table)
    return quiz.allows(entry)


def deal(table: Table) -> None:
    """Starts the game of a locked table."""
    table.status, table.started_at = Status.PLAYING, timezone.now()
    history = history_of(table)
    _commit(table, history, history, [], seats_changed=True)


def is_uncontested(table: Table) -> bool:
    """Whether all but one have left a rated game, so that nothing is left to play for."""
    return table.rated and sum(not seat.forfeited for seat in table.seating) < 2


def finish_as_it_stands(table: Table) -> None:
    """Gives a locked game its result before the rules do."""
    table.interlude, table.held_at, table.paused = "", None, False
    # All tie in a game stopped so early that any ranking would be luck.
    game = history_of(table).game if all_have_played(table) else table.first_position()
    _finish(table, game.standing())
    carry_on(table)
    publish(table, lobby=True)


def carry_on(table: Table, reading_seconds: float = 0) -> None:
    """Waits for whatever comes next: a move, or the next game of the match."""
    if table.status == Status.FINISHED and not table.is_last_game and not table.interlude:
        seconds = 0 if table.unhurried else timing.BETWEEN_GAMES_SECONDS
        begin_interlude(table, Interlude.STANDINGS, seconds)
    else:
        start_waiting(table, reading_seconds)


def is_due(table: Table) -> bool:
    return table.deadline is not None and table.deadline <= timezone.now() + timing.EARLY_ENOUGH


def _is_logged(table: Table, seat: Seat, version: int, move: object) -> bool:
    if not (isinstance(move, dict) and 0 <= version < table.version):
        return False
    return bool(table.log.get(number=version).entry == move | {"seat": seat.number})


def _check_moment(table: Table, version: int) -> None:
    if version != table.version:
        raise Stale(_("The game has moved on, so that move was not played."))
    require_status(table, Status.PLAYING)
    if table.paused:
        raise Refusal(_("The game is paused."))


def _note_attendance(table: Table, seat: Seat, chooser: Chooser) -> bool:
    """Counts missed clocks. Says whether the seat changed."""
    if chooser == Chooser.CLOCK:
        seat.missed_clocks += 1
        # At a managed table only absence costs a seat, and never slowness.
        seat.replaced = not table.is_managed and seat.missed_clocks > timing.MISSED_CLOCKS_ALLOWED
        seat.forfeited |= seat.replaced and table.rated
    elif chooser == Chooser.PERSON and (seat.missed_clocks or seat.presence != Presence.HERE):
        seat.missed_clocks, seat.presence, seat.seen_at = 0, Presence.HERE, timezone.now()
    else:
        return False
    seat.save()
    return True


def _commit(
    table: Table, before: History, after: History, lines: list[Move], seats_changed: bool
) -> Json:
    game_app, since = game_apps()[table.game], len(before.events)
    scene_seconds = game_app.interlude_seconds(after.seen_by(None, since))
    read_alone = bool(scene_seconds) and table.unhurried  # see pages/catching_up.py
    if read_alone:
        table.seats.update(uncovered=False)  # all on a shared device look together
        scene_seconds, seats_changed = 0, True
    elif scene_seconds:  # chance is logged at once, but pages stay on the scene before it
        table.held_at = len(after.events)
    after, outcomes = after.with_chance(SystemRandom())
    lines += (Move(entry=outcome.to_json(), chosen_by=Chooser.CHANCE) for outcome in outcomes)
    for number, line in enumerate(lines, before.version):
        line.table_id, line.number = table.id, number
    insert(lines)
    transaction.on_commit(lambda: keep_history(table.id, after))

    table.version, table.to_move = after.version, after.game.to_move
    table.changed_at = timezone.now()
    if after.game.out != before.game.out:
        table.seats.filter(number__in=after.game.out).update(out=True)
        del table.seating
        seats_changed = True
    if result := after.game.standing() if is_uncontested(table) else after.game.result:
        _finish(table, result)
        if table.unhurried and not read_alone and lines[0].chosen_by == Chooser.PERSON:
            table.seats.filter(number=lines[0].entry["seat"]).update(caught_up=table.version)
    if scene_seconds:
        begin_interlude(table, Interlude.SCENE, scene_seconds)
    else:
        carry_on(table, game_app.reading_seconds(after.seen_by(None, since)))
    if result or seats_changed:
        return publish(table, lobby=True)
    if table.interlude:
        return publish(table)
    # Only a person's page has a use for the legal moves.
    for_bot = table.to_move is None or table.seating[table.to_move].played_by_bot
    move = {
        "version": table.version,
        "to_move": table.to_move,
        "deadline": table.deadline and table.deadline.timestamp(),
        "since": since,
        "events": [list(event) for event in after.events[since:]],
        "legal": [] if for_bot else list(map(encode_move, after.game.legal())),
    }
    return publish(table, move)


def _finish(table: Table, result: Standing) -> None:
    table.status, table.to_move = Status.FINISHED, None
    left = [seat.replaced or seat.forfeited for seat in table.seating]
    official = places_with_leavers_last(result.places, left)
    Result.objects.create(table=table, official_places=official, **result.to_json())
    transaction.on_commit(lambda: game_finished.send_robust(Table, table_id=table.id))
