"""The table that follows a finished one: the next game of its match, or a rematch."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.models import User
from games.tables.actions.changes import locked, own_seat, publish, require_status
from games.tables.actions.playing import deal
from games.tables.actions.seating import Terms, apply_terms, join, lay_seats, open_table, say_ready
from games.tables.box import Setup
from games.tables.models import Presence, Seat, Status, Table
from games.tables.refusals import Refusal


def play_again(table_id: str, person: User) -> Table:
    """The rematch of a finished game, which the first to ask sets up. Asking says Ready."""
    with locked(table_id) as old:
        own_seat(old, person)
        require_status(old, Status.FINISHED)
        if not old.is_last_game:
            raise Refusal(_("This was not the last game of the match."))
        table = Table.objects.filter(previous=old).first()
        if table and table.status == Status.ABANDONED:
            Table.objects.filter(pk=table.pk).update(previous=None)
            table = None
        table = table or _set_rematch(old, person)
        join(table.id, person)
        with locked(table.id) as table:
            if table.status == Status.WAITING and table.terms == 0:
                say_ready(table.id, person, terms=0)
    return table


def deal_next_game(old: Table) -> None:
    """Goes on with the match of a locked, finished table."""
    table = Table(host=old.host, opener_id=old.opener_id or old.id, match_game=old.match_game + 1)
    seats = []
    for seat in old.seating:
        # Whoever asked for this game is back, even if a bot finished the last one for them.
        replaced = (seat.replaced or seat.gone) and not seat.ready
        seats.append(Seat(user=seat.user, presence=seat.presence, replaced=replaced))
    _follow(old, table, seats)
    deal(table)


def _set_rematch(old: Table, host: User) -> Table:
    table = Table(host=host)
    seats = [
        Seat(user=seat.user, presence=Presence.HERE if seat.user == host else Presence.AWAY)
        for seat in old.seating
    ]
    _follow(old, table, seats)
    publish(table, lobby=True)
    publish(old)  # its last screen now invites the others
    return table


def _follow(old: Table, table: Table, people: Sequence[Seat]) -> None:
    """Opens `table` on the terms of `old`, with its bots. `people` are in its order."""
    table.game, table.previous = old.game, old
    terms = Terms(
        Setup.of(old),
        old.players,
        public=old.public,
        pace=old.pace,
        clock=old.clock,
        whole_history=old.whole_history,
        match_length=old.match_length,
        rated=old.rated,
        group=old.group,
    )
    apply_terms(table, terms)
    open_table(table)
    seats = [
        Seat(level=seat.level, bot_name=seat.bot_name, ready=True) if seat.level else person
        for seat, person in zip(old.seating, people, strict=True)
    ]
    # The deal passes to the left, so the second player now starts.
    lay_seats(table, [*seats[1:], seats[0]], terms)
