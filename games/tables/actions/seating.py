"""Before the deal: setting a table, sitting down, and agreeing to its terms."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.codes import save_with_free_code
from accounts.limits import OPEN_TABLES, scaled
from accounts.models import Group, User
from games.decks.actions.copies import copy_deck
from games.registry import GAMES
from games.tables.actions.changes import (
    close,
    held_seats,
    locked,
    publish,
    require_host,
    require_status,
    seat_numbered,
)
from games.tables.actions.playing import deal
from games.tables.admission import (
    cannot_play,
    fit_to_show,
    in_reach,
    require_admitted,
    require_fit_for_public,
    require_fit_for_rating,
    usual_group,
)
from games.tables.bots import usual_level
from games.tables.game_app import Setup, game_apps
from games.tables.models import AIDS, CODE_LENGTH, OPEN, Pace, Presence, Seat, Status, Table
from games.tables.offered import is_allowed, require_allowed
from games.tables.players import BOT_FACES, free_namesake_number
from games.tables.refusals import Forbidden, NoCards, Refusal

# Those of `Terms` that a table stores under the same name.
STORED_TERMS = (
    "public",
    "pace",
    "clock",
    "whole_history",
    "match_length",
    "rated",
    "practice",
    "unhurried",
)


@dataclass(frozen=True, slots=True)
class Terms:
    """All that the players of a table agree to."""

    setup: Setup
    people: int
    bots: Sequence[str] = ()  # their levels
    public: bool = False
    pace: str = Pace.NORMAL
    clock: int | None = None
    whole_history: bool = False
    match_length: int = 1
    rated: bool = False
    group: Group | None = None
    practice: bool = False
    unhurried: bool = False


def set_table(host: User, game: str, terms: Terms, teammates: Sequence[User] = ()) -> Table:
    """Seats the host, then leaves room for other people, then seats the bots."""
    with transaction.atomic():
        group = terms.group or _usual_group(host, game)
        if group and not Group.objects.visible_to(host).contains(group):
            raise Forbidden(_("You are not in this group."))
        require_fewer_tables(host)
        table = _open(host, game, terms, group)
        for teammate in teammates:
            if not in_reach(table, teammate):
                raise cannot_play(teammate)
        lay_seats(table, [Seat.of([host, *teammates], ready=terms.people == 1)], terms.bots)
        start_or_wait(table)
    return table


def set_table_for_group(leader: User, game: str, terms: Terms) -> Table:
    """Opens a table whose host has no seat, so that whoever sits down has the host's powers.

    Asking again gives the same table, until someone has sat down at it.
    """
    with transaction.atomic():
        led = Group.objects.led_by(leader).select_for_update(no_key=True)
        if not (terms.group and led.filter(pk=terms.group.pk).first()):
            raise Forbidden(_("Only a group’s leader can open a table for it."))
        waiting = Table.objects.filter(host=leader, status=Status.WAITING)
        empty = waiting.filter(group=terms.group, game=game).exclude(seats__user__isnull=False)
        for table in empty.select_for_update(no_key=True):
            if table.choices == terms.setup.choices:
                publish(table)  # so that it waits afresh
                return table
        if waiting.count() >= (most := scaled(OPEN_TABLES.each)):
            raise OPEN_TABLES.reached(most)
        table = _open(leader, game, terms, terms.group)
        lay_seats(table, [], terms.bots)
        publish(table, lobby=True)
    return table


def _usual_group(host: User, game: str) -> Group | None:
    """For a child in two classes, the one that plays this game."""
    if is_allowed(game, usual := usual_group(host)):
        return usual
    return next((g for g in Group.objects.visible_to(host) if is_allowed(game, g)), usual)


def _open(host: User, game: str, terms: Terms, group: Group | None) -> Table:
    require_allowed(game, group)
    table = Table(game=game, host=host, chosen_by=host, group=group)
    _require_cards_may_be_shown(table, terms)
    apply_terms(table, terms)
    open_table(table)
    return table


def change_terms(table_id: str, host: User, terms: Terms) -> None:
    """Changes a waiting table's terms, except its group. Everyone must say Ready again."""
    with locked(table_id) as table:
        _require_waiting_host(table, host)
        people = [seat for seat in table.teams() if seat.user_id]
        if len(people) > terms.people:
            message = _("%(count)d people are already seated. Leave room for them all.")
            raise Refusal(message % {"count": len(people)})
        _require_cards_may_be_shown(table, terms)
        apply_terms(table, terms)
        table.terms, table.chosen_by = table.terms + 1, host
        kept = ("device_owner_id", "presence", "seen_at", "called", "browser", "namesake", *AIDS)
        seated = [Seat.of(s.people, **{name: getattr(s, name) for name in kept}) for s in people]
        table.seats.all().delete()
        lay_seats(table, seated, terms.bots)
        start_or_wait(table)


def _require_cards_may_be_shown(table: Table, terms: Terms) -> None:
    if terms.public and not table.group_id:
        require_fit_for_public(terms.setup.families)


def join(table_id: str, person: User, teammates: Sequence[User] = ()) -> None:
    """Seats `person`. The caller has checked that they can see the table, or have its code."""
    with locked(table_id) as table:
        if table.seat_of(person):
            return
        require_room(table)
        team = [teammate for teammate in teammates if not table.seat_of(teammate)]
        require_admitted(table, [person, *team])
        require_fewer_tables(person)
        reseat(table, table.free_seats[0], Seat.of([person, *team]))
        start_or_wait(table)


def require_fewer_tables(person: User) -> None:
    """Refuses one more seat to someone at too many open tables. Managed ones do not count."""
    own = Seat.objects.filter(user=person, device_owner=None, walked_out=False)
    seats = own.filter(table__status__in=OPEN, table__managed_by="")
    if seats.count() >= (most := scaled(OPEN_TABLES.each)):
        raise OPEN_TABLES.reached(most)


def require_room(table: Table) -> None:
    require_status(table, Status.WAITING)
    if not table.free_seats:
        raise Refusal(_("This table is full."))


def say_ready(table_id: str, person: User, terms: int, ready: bool = True) -> None:
    """`terms` numbers the options that the person saw, so nobody agrees to unseen ones."""
    with locked(table_id) as table:
        held = held_seats(table, person)
        if table.status == Status.PLAYING and ready:
            return  # a second tap, after the first started the game
        require_status(table, Status.WAITING)
        if terms != table.terms:
            raise Refusal(_("The options have just changed. Look at them again."))
        if ready:
            take_todays_cards(table)
        for seat in held:
            seat.ready, seat.called = ready, False
            seat.presence, seat.seen_at = Presence.HERE, timezone.now()
            seat.save(update_fields=["ready", "called", "presence", "seen_at"])
        start_or_wait(table)


def seat_bot(table_id: str, host: User, number: int) -> None:
    with locked(table_id) as table:
        _require_waiting_host(table, host)
        if (seat := seat_numbered(table, number)) not in table.free_seats:
            raise Refusal(_("This seat is taken."))
        if table.rated:
            raise Refusal(_("A rated game has no bots."))
        level = table.bots_level or usual_level(host, table.game)
        reseat(table, seat, bot_seat(level, table.seating))
        start_or_wait(table)


def free_seat(table_id: str, host: User, number: int) -> None:
    with locked(table_id) as table:
        _require_waiting_host(table, host)
        seat = seat_numbered(table, number)
        table.invitations.filter(used_by__in=seat.people).delete()  # or they could come back
        stand_up(table, seat)


def stand_up(table: Table, seat: Seat) -> None:
    """Frees a seat of a locked, waiting table, and those on its device.

    The last closes it, unless a leader opened it for others.
    """
    for_others = table.host and not table.seat_of(table.host)
    leaving = {person.pk for person in seat.people}
    for freed in [seat, *(other for other in table.seating if other.device_owner_id in leaving)]:
        reseat(table, freed, Seat())
    # Those who were asked to a rematch and never came cannot keep it open.
    people = [s.user for s in table.seating if s.user and not (s.device_owner_id or s.called)]
    if not for_others and table.host not in people:
        table.host = people[0] if people else None
    if people or for_others:
        publish(table, lobby=True)
    else:
        close(table)


def _require_waiting_host(table: Table, person: User) -> None:
    require_host(table, person)
    require_status(table, Status.WAITING)


def apply_terms(table: Table, terms: Terms) -> None:
    if terms.practice and terms.rated:
        raise Refusal(_("A practice table is never rated. Choose one or the other."))
    if terms.setup.quiz and terms.rated:
        raise Refusal(_("A table that asks by answer is never rated."))
    if terms.unhurried:
        _require_fit_for_unhurried(table, terms)
    table.players = terms.people + len(terms.bots)
    _apply_setup(table, game_apps()[table.game].with_drawn_cards(terms.setup))
    for name in STORED_TERMS:
        setattr(table, name, getattr(terms, name))


def _require_fit_for_unhurried(table: Table, terms: Terms) -> None:
    if terms.clock:
        raise Refusal(_("An unhurried table has no clock. Choose one or the other."))
    if terms.public or table.is_managed:
        raise Refusal(_("An unhurried table is private. Choose one or the other."))
    if terms.rated:  # whoever was losing would only have to stop playing
        raise Refusal(_("An unhurried table is never rated. Choose one or the other."))


def _apply_setup(table: Table, setup: Setup) -> None:
    GAMES[table.game].rules.start(table.players, setup.options)  # forms explain; this only guards
    table.options, table.choices = setup.options, setup.choices
    table.deck = copy_deck(setup.families) if setup.families else None


def take_todays_cards(table: Table, draw_again: bool = False) -> None:
    """Updates a waiting table's cards, whose collections may have been edited since."""
    owners = [table.chosen_by, table.host, *(seat.user for seat in table.seating)]
    setup, game_app = Setup.of(table), game_apps()[table.game]
    try:
        whole = fit_to_show(
            lambda whose: game_app.refreshed(setup, whose, table.players),
            [owner for owner in owners if owner],
            public=table.public and not table.group_id,
        )
    except ValidationError as error:
        raise NoCards(error.messages[0]) from None
    if (today := game_app.with_drawn_cards(whole.later(int(draw_again)))) != setup:
        _apply_setup(table, today)


def open_table(table: Table) -> None:
    """Saves a new table, under a code that no other open table has."""
    save_with_free_code(table, CODE_LENGTH)


def bot_seat(level: str, others: Sequence[Seat]) -> Seat:
    name = next(name for name in BOT_FACES if all(seat.bot_name != name for seat in others))
    return Seat(level=level, bot_name=name, ready=True)


def lay_seats(table: Table, seats: list[Seat], bots: Sequence[str] = ()) -> None:
    """Saves a table's seats: those given, then free ones, then the bots."""
    seats += (Seat() for _ in range(table.players - len(bots) - len(seats)))
    for level in bots:
        seats.append(bot_seat(level, seats))
    for number, seat in enumerate(seats):
        seat.table, seat.number = table, number
        if table.unhurried:
            seat.presence = Presence.HERE
    if table.rated:
        require_fit_for_rating(seats)
    table.seating = Seat.objects.bulk_create(seats)
    for seat in seats:
        seat.teammates.add(*seat.bringing)


def reseat(table: Table, old: Seat, new: Seat) -> None:
    new.table, new.number = table, old.number
    old.delete()
    new.save()
    new.teammates.add(*new.bringing)
    table.seating[new.number] = new
    if new.user_id:
        _number_namesake(table, new)


def set_team(table: Table, seat: Seat, people: Sequence[User]) -> None:
    """Changes who is at a seat whose game is not over. The host moves with the seat."""
    if table.host in seat.people:
        table.host = people[0]
    seat.user, seat.unshared = people[0], False
    seat.save(update_fields=["user"])
    seat.teammates.set(people[1:])
    _number_namesake(table, seat)


def next_teams(table: Table) -> list[list[User]]:
    """By seat, who will play the next game: those who are at its device now."""
    ids = [pk for seat in table.teams() for pk in seat.next_team or ()]
    people = User.objects.in_bulk(ids)
    return [
        seat.people
        if seat.next_team is None
        else [people[pk] for pk in seat.next_team if pk in people]
        for seat in table.seating
    ]


def _number_namesake(table: Table, seat: Seat) -> None:
    if (namesake := free_namesake_number(table, seat)) != seat.namesake:
        seat.namesake = namesake
        seat.save(update_fields=["namesake"])


def start_or_wait(table: Table) -> None:
    """Deals once every seat is Ready and present. Otherwise only publishes the change."""
    if all(seat.is_ready for seat in table.seating):
        try:
            take_todays_cards(table)
        except NoCards:  # whoever says Ready again is told why
            table.seats.exclude(user=None).update(ready=False)
        else:
            deal(table)
            return
    publish(table, lobby=True)
