"""What a program does at a table, each in terms of what a person does on its page."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from accounts.models import User
from games.api.shapes import NewTable
from games.registry import GAMES
from games.rules.entries import Json, quoted, read_number
from games.tables import timing
from games.tables.actions import attendance, interludes, playing, seating, teams
from games.tables.actions.changes import locked, own_seat
from games.tables.admission import require_fit_for_public, usual_group
from games.tables.game_app import Setup, game_apps
from games.tables.models import Pace, Presence, Status, Table
from games.tables.refusals import Forbidden, Refusal, Stale

# Often enough never to be away, and seldom enough that polling writes next to nothing.
CHECK_IN_EVERY = timing.AWAY_AFTER / 3


def set_table(host: User, asked: NewTable) -> str:
    """Returns its id. The host has agreed to their own terms, so there is no Ready."""
    terms = _terms(host, asked)
    with transaction.atomic():
        table = seating.set_table(host, asked.game, terms)
        teams.hold_from(table, teams.PROGRAM, [host])
        seating.say_ready(table.id, host, table.terms)
    return table.id


def _terms(host: User, asked: NewTable) -> seating.Terms:
    _require_among("game", asked.game, list(game_apps()))
    _require_among("pace", asked.pace, Pace.values)
    for level in (bots := asked.bots or []):
        _require_among("bots", level, list(GAMES[asked.game].bots))
    players = read_number({"players": asked.players}, "players")  # a huge one is not echoed
    setup = game_apps()[asked.game].api_setup(host, asked.options or {}, asked.families or [])
    GAMES[asked.game].rules.start(players, setup.options)
    if len(bots) >= players:
        raise ValidationError(_('"players" counts you and the bots, so these bots are too many.'))
    public = asked.public
    if "public" not in asked.model_fields_set:
        public = not asked.unhurried and _may_be_public(host, setup)
    return seating.Terms(
        setup,
        players - len(bots),
        bots,
        public,
        asked.pace,
        asked.clock,
        rated=asked.rated,
        unhurried=asked.unhurried,
    )


def _may_be_public(host: User, setup: Setup) -> bool:
    """A program that says nothing is not refused for cards that must stay within a group."""
    try:
        require_fit_for_public(setup.families)
    except Refusal:
        return usual_group(host) is not None
    return True


def _require_among(field: str, value: str, allowed: list[str]) -> None:
    if value not in allowed:
        listed = get_text_list([*allowed], _("or"))
        blanks = {"field": field, "allowed": listed, "name": quoted(value)}
        raise ValidationError(_('"%(field)s" takes %(allowed)s, and not %(name)s.'), params=blanks)


def join(table_id: str, person: User) -> None:
    """Sits down and says Ready, or takes a seat back from a bot.

    An id is harder to guess than a code, so it opens as much: a free seat, if one is admitted.
    """
    with transaction.atomic():
        seating.join(table_id, person)
        with locked(table_id) as table:
            teams.hold_from(table, teams.PROGRAM, [person])
            if table.status == Status.WAITING:
                seating.say_ready(table_id, person, table.terms)
            elif table.status == Status.PLAYING:
                attendance.take_seat_back(table_id, person)


def play(table: Table, person: User, version: int, move: Json) -> Json:
    """A token plays its person's own seat, and none that their device holds for someone else."""
    seat = own_seat(table, person)
    if version != table.version:
        raise Stale(_("The table is not at that version. Read it again."))
    if table.to_move not in (None, seat.number) or move.get("seat") not in (None, seat.number):
        raise Forbidden(_("This move is for a seat that is not yours."))
    return playing.play(table.id, person, version, move, quizzed=False)


def attend(table: Table, person: User) -> None:
    """A program that is shown its table is there, and needs no time to read."""
    if not (seat := table.seat_of(person)) or not table.is_attended:
        return
    silent = seat.seen_at < timezone.now() - CHECK_IN_EVERY
    if silent or seat.called or seat.presence == Presence.AWAY:
        attendance.check_in(table.id, person)
    if table.interlude and not (seat.ready or seat.walked_out):
        interludes.go_on(table.id, person, interludes.interlude_key(table))
