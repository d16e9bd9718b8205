"""The table that follows a finished one: the next game of its match, or a rematch."""

from collections.abc import Sequence
from contextlib import suppress

from django.utils.translation import gettext as _

from accounts.models import SiteRules, User, Viewer
from games.registry import GAMES
from games.tables.actions.changes import locked, locked_match, own_seat, publish, require_status
from games.tables.actions.invitations import may_invite
from games.tables.actions.playing import deal
from games.tables.actions.seating import (
    STORED_TERMS,
    Terms,
    apply_terms,
    join,
    lay_seats,
    next_teams,
    open_table,
    require_fewer_tables,
    say_ready,
    take_todays_cards,
)
from games.tables.actions.teams import change_players
from games.tables.admission import in_reach, is_local_guest
from games.tables.game_app import Setup
from games.tables.models import Invitation, Presence, Seat, Status, Table
from games.tables.offered import require_allowed
from games.tables.players import namesake_numbers
from games.tables.refusals import NoCards, Refusal, Unwelcome


def play_again(
    table_id: str, person: User, teammates: Sequence[User] = (), level: str = ""
) -> Table:
    """The rematch of a finished game, which the first to ask sets up. Asking says Ready.

    `level` is a new one for its bots. Whoever asked for another sees it before the deal.
    """
    with locked(table_id) as old:
        own_seat(old, person)
        require_status(old, Status.FINISHED)
        if old.is_managed:
            raise Refusal(_("A tournament’s game has no rematch."))
        if not old.is_last_game:
            raise Refusal(_("This was not the last game of the match."))
        require_allowed(old.game, old.group)
        if person.is_guest and not SiteRules.current().guests_allowed:
            raise Unwelcome(_("On this site, you need an account to play."))
        if level and not (old.bots_level and level in GAMES[old.game].bots):
            raise Refusal(_("This table’s bots have no such level."))
        with locked_match(old.id, rematches=True) as table:
            if table != old:
                if has_place_for(table, person):
                    return _come_to(table, old, [person, *teammates], level)
                if table.status == Status.FINISHED and table.seat_of(person):
                    return play_again(table.id, person, teammates, level)
                Table.objects.filter(previous=old).update(previous=None)  # it went on without them
        return _come_to(_set_rematch(old, person, level), old, [person, *teammates], level)


def has_place_for(rematch: Table, viewer: Viewer) -> bool:
    """Whether the rematch is not over, and has a seat that is theirs or free."""
    return rematch.is_attended and bool(rematch.seat_of(viewer) or rematch.free_seats)


def _come_to(table: Table, old: Table, team: Sequence[User], level: str) -> Table:
    if table.status != Status.WAITING:
        return table
    join(table.id, team[0])
    with locked(table.id) as table:
        seat = own_seat(table, team[0])
        seat.device_owner = None  # they ask from a device of their own
        seat.save(update_fields=["device_owner"])
        change_players(table, seat.people, team, [seat.browser])
        same_bots = not old.bots_level or table.bots_level == (level or old.bots_level)
        with suppress(NoCards):  # its page offers to change the options
            if table.terms == 0 and same_bots:
                say_ready(table.id, team[0], terms=0)
    return Table.objects.get(pk=table.pk)


def deal_next_game(old: Table) -> None:
    """Goes on with the match of a locked, finished table. A bot plays for whoever may not."""
    table = Table(host=old.host, opener_id=old.opener_id or old.id, match_game=old.match_game + 1)
    table.managed_by, table.return_url = old.managed_by, old.return_url
    table.stops_at = old.stops_at
    outsiders = _outsiders(old)
    teams = next_teams(old)
    seats, staying = [], _staying(old, teams, outsiders)
    for seat, team in zip(old.seating, teams, strict=True):
        # Whoever has handed the device on keeps the seat, as anyone does who leaves.
        former = (person for person in seat.people if not any(person in each for each in teams))
        people = [person for person in team or former if person in staying]
        replaced = not people or _sits_out(old, seat)
        seats.append(
            Seat.of(
                people,
                device_owner_id=seat.device_owner_id,
                browser=seat.browser,
                presence=seat.presence,
                replaced=replaced,
                forfeited=replaced and (old.rated or seat.forfeited),
                called=seat.called,
                walked_out=replaced and (seat.has_left or not team),
            )
        )
    _follow(old, table, seats)
    _invite_again(table, outsiders)
    deal(table)


def _sits_out(old: Table, seat: Seat) -> bool:
    if old.is_managed:
        return seat.forfeited or seat.gone or seat.presence == Presence.AWAY
    # Whoever asked for the next game is back, even if a bot finished this one for them.
    return (seat.replaced or seat.gone or seat.next_team == []) and not seat.ready


def _set_rematch(old: Table, host: User, level: str) -> Table:
    """Opens the rematch. Outsiders are invited again only if a leader asks for it."""
    outsiders = _outsiders(old) if may_invite(old, host) else []
    staying = _staying(old, [seat.people for seat in old.teams()], outsiders)
    if host not in staying:
        raise Unwelcome(_("Only someone in the group can ask for another game at this table."))
    require_fewer_tables(host)
    held = old.seats_held_by(host)
    # Only its own device knows who is still on a team, so another team's seat is left free for it.
    people = {seat: seat.user for seat in old.seating if len(seat.people) == 1} | {held[0]: host}
    people = {seat: person for seat, person in people.items() if person in staying}
    owners = {None, *(person.pk for person in people.values() if person)}
    seats = [
        Seat(
            user=people[seat],
            device_owner_id=seat.device_owner_id,
            presence=Presence.HERE if seat in held else Presence.AWAY,
            called=seat not in held,
        )
        if seat in people and seat.device_owner_id in owners
        else Seat()
        for seat in old.seating
    ]
    # Whoever decided who gets the coach's help goes on deciding.
    keeps_host = old.practice and old.host and any(seat.user == old.host for seat in seats)
    _follow(old, table := Table(host=old.host if keeps_host else host), seats, level)
    _invite_again(table, outsiders)
    with suppress(NoCards):
        take_todays_cards(table, draw_again=True)
    publish(table, lobby=True)
    return table


def _staying(old: Table, teams: Sequence[Sequence[User]], outsiders: Sequence[User]) -> set[User]:
    """Those of a table who may sit at the next, which a ban or a closed group may have changed."""
    seated = {
        person: seat
        for seat, team in zip(old.seating, teams, strict=True)
        for person in team or seat.people
        if person.is_active
    }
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
    return list(User.objects.filter(pk__in=table.invitations.values("used_by")))


def _invite_again(table: Table, outsiders: Sequence[User]) -> None:
    Invitation.objects.bulk_create(Invitation(table=table, used_by=one) for one in outsiders)


def _follow(old: Table, table: Table, people: Sequence[Seat], level: str = "") -> None:
    """Opens `table` on the terms of `old`, with its bots. `people` are in its order."""
    table.game, table.group, table.previous = old.game, old.group, old
    table.chosen_by = old.chosen_by or old.host
    stored = {name: getattr(old, name) for name in STORED_TERMS}
    apply_terms(table, Terms(Setup.of(old), old.players, **stored))
    open_table(table)
    seats = []
    for seat, person, namesake in zip(old.seating, people, namesake_numbers(old), strict=True):
        person.hints, person.notebook, person.namesake = seat.hints, seat.notebook, namesake
        bot = Seat(level=level or seat.level, bot_name=seat.bot_name, ready=True)
        seats.append(bot if seat.level else person)
    # The deal passes to the left, so the second player now starts.
    lay_seats(table, [*seats[1:], seats[0]])
