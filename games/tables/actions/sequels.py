"""The table that follows a finished one: the next game of its match, or a rematch."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.models import SiteRules, User
from games.bots import LEVELS
from games.tables.actions.changes import locked, own_seat, publish, require_status
from games.tables.actions.passes import may_invite
from games.tables.actions.playing import deal
from games.tables.actions.seating import (
    Terms,
    apply_terms,
    join,
    lay_seats,
    open_table,
    require_fewer_tables,
    say_ready,
)
from games.tables.admission import in_reach, is_local_guest
from games.tables.box import Setup
from games.tables.models import Pass, Presence, Seat, Status, Table
from games.tables.people import namesake_numbers
from games.tables.refusals import Refusal, Unwelcome


def play_again(
    table_id: str, person: User, teammates: Sequence[User] = (), level: str = ""
) -> Table:
    """The rematch of a finished game, which the first to ask sets up. Asking says Ready.

    `level` is a new one for its bots. Whoever asked for another sees it before the deal.
    """
    with locked(table_id) as old:
        own_seat(old, person)
        require_status(old, Status.FINISHED)
        if old.hall:
            raise Refusal(_("A tournament’s game has no rematch."))
        if not old.is_last_game:
            raise Refusal(_("This was not the last game of the match."))
        if person.is_guest and not SiteRules.current().guests_allowed:
            raise Unwelcome(_("On this site, you need an account to play."))
        if level and not (old.bots_level and level in LEVELS[old.game]):
            raise Refusal(_("This table’s bots have no such level."))
        table = Table.objects.filter(previous=old).first()
        if table and table.status == Status.ABANDONED:
            Table.objects.filter(pk=table.pk).update(previous=None)
            table = None
        table = table or _set_rematch(old, person, teammates, level)
        join(table.id, person, teammates)
        with locked(table.id) as table:
            as_asked = table.terms == 0 and (
                not old.bots_level or table.bots_level == (level or old.bots_level)
            )
            if table.status == Status.WAITING and as_asked:
                say_ready(table.id, person, terms=0)
    return table


def deal_next_game(old: Table) -> None:
    """Goes on with the match of a locked, finished table. A bot plays for whoever may not."""
    table = Table(host=old.host, opener_id=old.opener_id or old.id, match_game=old.match_game + 1)
    table.hall, table.stops_at = old.hall, old.stops_at
    outsiders = _outsiders(old)
    seats, staying = [], _staying(old, outsiders)
    for seat in old.seating:
        people = [person for person in seat.people if person in staying]
        replaced = not people or _sits_out(old, seat)
        seats.append(
            Seat.of(
                people,
                keeper_id=seat.keeper_id,
                presence=seat.presence,
                replaced=replaced,
                forfeited=replaced and (old.rated or seat.forfeited),
                called=seat.called,
                walked_out=replaced and seat.has_left,
            )
        )
    _follow(old, table, seats)
    _pass_on(table, outsiders)
    deal(table)


def _sits_out(old: Table, seat: Seat) -> bool:
    if old.hall:
        return seat.forfeited or seat.gone or seat.presence == Presence.AWAY
    # Whoever asked for the next game is back, even if a bot finished this one for them.
    return (seat.replaced or seat.gone) and not seat.ready


def _set_rematch(old: Table, host: User, teammates: Sequence[User], level: str) -> Table:
    """A pass is for one table. But a leader who asks for the rematch invites the same people."""
    outsiders = _outsiders(old) if may_invite(old, host) else []
    staying, held = _staying(old, outsiders), old.seats_held_by(host)
    if host not in staying:
        raise Unwelcome(_("Only someone in the group can ask for another game at this table."))
    require_fewer_tables(host)
    # Only its own device knows who is still on a team, so another team's seat is left free for it.
    people = {seat: seat.people for seat in old.seating if len(seat.people) == 1}
    people[held[0]] = [host, *(mate for mate in teammates if mate in held[0].people)]
    people = {seat: [p for p in team if p in staying] for seat, team in people.items()}
    keepers = {None, *(person.pk for team in people.values() for person in team)}
    seats = [
        Seat.of(
            people[seat],
            keeper_id=seat.keeper_id,
            presence=Presence.HERE if seat in held else Presence.AWAY,
        )
        if people.get(seat) and seat.keeper_id in keepers
        else Seat()
        for seat in old.seating
    ]
    # Whoever decided who gets the coach's help goes on deciding.
    keeps_the_say = old.practice and old.host and any(seat.user == old.host for seat in seats)
    _follow(old, table := Table(host=old.host if keeps_the_say else host), seats, level)
    _pass_on(table, outsiders)
    publish(table, lobby=True)
    publish(old)  # its last screen now invites the others
    return table


def _staying(old: Table, outsiders: Sequence[User]) -> set[User]:
    """Those of a table who may sit at the next, which a ban or a closed group may have changed."""
    seated = {person: seat for seat in old.teams() for person in seat.people if person.is_active}
    # A pupil who is in no group can still play bots, and guests on their own device.
    alone = sum(not is_local_guest(seat, person) for person, seat in seated.items()) == 1
    return {
        person
        for person, seat in seated.items()
        if is_local_guest(seat, person)
        or (alone and not old.group)
        or in_reach(Table(group=old.group), person, invited=person in outsiders)
    }


def _outsiders(table: Table) -> list[User]:
    return list(User.objects.filter(pk__in=table.passes.values("used_by")))


def _pass_on(table: Table, outsiders: Sequence[User]) -> None:
    Pass.objects.bulk_create(Pass(table=table, used_by=outsider) for outsider in outsiders)


def _follow(old: Table, table: Table, people: Sequence[Seat], level: str = "") -> None:
    """Opens `table` on the terms of `old`, with its bots. `people` are in its order."""
    table.game, table.group, table.previous = old.game, old.group, old
    table.chosen_by = old.chosen_by or old.host
    terms = Terms(
        Setup.of(old),
        old.players,
        public=old.public,
        pace=old.pace,
        clock=old.clock,
        whole_history=old.whole_history,
        match_length=old.match_length,
        rated=old.rated,
        practice=old.practice,
    )
    apply_terms(table, terms)
    open_table(table)
    seats = []
    for seat, person, namesake in zip(old.seating, people, namesake_numbers(old), strict=True):
        person.hints, person.notebook, person.namesake = seat.hints, seat.notebook, namesake
        bot = Seat(level=level or seat.level, bot_name=seat.bot_name, ready=True)
        seats.append(bot if seat.level else person)
    # The deal passes to the left, so the second player now starts.
    lay_seats(table, [*seats[1:], seats[0]])
