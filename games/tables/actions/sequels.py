"""The table that follows a finished one: the next game of its match, or a rematch."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.models import SiteRules, User
from games.tables.actions.changes import locked, own_seat, publish, require_status
from games.tables.actions.passes import may_invite
from games.tables.actions.playing import deal
from games.tables.actions.seating import Terms, apply_terms, join, lay_seats, open_table, say_ready
from games.tables.admission import may_stay
from games.tables.box import Setup
from games.tables.models import Pass, Presence, Seat, Status, Table
from games.tables.refusals import Refusal, Unwelcome


def play_again(table_id: str, person: User) -> Table:
    """The rematch of a finished game, which the first to ask sets up. Asking says Ready."""
    with locked(table_id) as old:
        seat = own_seat(old, person)
        require_status(old, Status.FINISHED)
        if not old.is_last_game:
            raise Refusal(_("This was not the last game of the match."))
        if person.is_guest and not SiteRules.current().guests_allowed:
            raise Unwelcome(_("On this site, you need an account to play."))
        table = Table.objects.filter(previous=old).first()
        if table and table.status == Status.ABANDONED:
            Table.objects.filter(pk=table.pk).update(previous=None)
            table = None
        table = table or _set_rematch(old, person)
        join(table.id, person, [other for other in seat.people if other != person])
        with locked(table.id) as table:
            if table.status == Status.WAITING and table.terms == 0:
                say_ready(table.id, person, terms=0)
    return table


def deal_next_game(old: Table) -> None:
    """Goes on with the match of a locked, finished table."""
    table = Table(host=old.host, opener_id=old.opener_id or old.id, match_game=old.match_game + 1)
    seats = []
    for seat in old.teams():
        # Whoever asked for this game is back, even if a bot finished the last one for them.
        replaced = (seat.replaced or seat.gone) and not seat.ready
        seats.append(seat.again(presence=seat.presence, replaced=replaced))
    _follow(old, table, seats)
    _pass_on(table, _outsiders(old))
    deal(table)


def _set_rematch(old: Table, host: User) -> Table:
    """A pass is for one table. But a leader who asks for the rematch invites the same people."""
    table, held = Table(host=host, group=old.group), old.seats_held_by(host)
    inviting = may_invite(old, host)
    outsiders = _outsiders(old) if inviting else []
    alone = all(seat in held or seat.level for seat in old.seating)

    def asked_back(seat: Seat) -> bool:
        if not (seat.user and all(person.is_active for person in seat.people)):
            return False
        invited = seat.user in outsiders and not seat.user.is_sheltered()
        return invited or (alone and not old.group) or may_stay(table, seat)

    if not asked_back(held[0]):
        raise Unwelcome(_("Only someone in the group can ask for another game at this table."))
    back = [seat for seat in old.teams() if asked_back(seat)]
    keepers = {None, *(person.pk for seat in back for person in seat.people)}
    seats = [
        seat.again(presence=Presence.HERE if seat in held else Presence.AWAY)
        if seat in back and seat.keeper_id in keepers
        else Seat()
        for seat in old.seating
    ]
    _follow(old, table, seats)
    _pass_on(table, outsiders)
    publish(table, lobby=True)
    publish(old)  # its last screen now invites the others
    return table


def _outsiders(table: Table) -> list[User]:
    return list(User.objects.filter(pk__in=table.passes.values("used_by")))


def _pass_on(table: Table, outsiders: Sequence[User]) -> None:
    Pass.objects.bulk_create(Pass(table=table, used_by=outsider) for outsider in outsiders)


def _follow(old: Table, table: Table, people: Sequence[Seat]) -> None:
    """Opens `table` on the terms of `old`, with its bots. `people` are in its order."""
    table.game, table.group, table.previous = old.game, old.group, old
    terms = Terms(
        Setup.of(old),
        old.players,
        public=old.public,
        pace=old.pace,
        clock=old.clock,
        whole_history=old.whole_history,
        match_length=old.match_length,
        rated=old.rated,
    )
    apply_terms(table, terms)
    open_table(table)
    seats = [
        Seat(level=seat.level, bot_name=seat.bot_name, ready=True) if seat.level else person
        for seat, person in zip(old.seating, people, strict=True)
    ]
    # The deal passes to the left, so the second player now starts.
    lay_seats(table, [*seats[1:], seats[0]], terms)
