"""Who may sit at which table. Having its code is not enough for a rated or a group's table."""

from collections.abc import Callable, Sequence

from django.utils.translation import gettext as _

from accounts.models import Group, Reach, User, Viewer
from games.decks.faces import FamilyFace
from games.decks.models import Family
from games.tables.game_app import Setup
from games.tables.models import Seat, Status, Table
from games.tables.offered import require_allowed
from games.tables.refusals import Refusal, Unwelcome


def usual_group(person: Viewer) -> Group | None:
    """The group of a table whose host names none: a pupil's class, and otherwise no group."""
    if not (person.is_authenticated and person.plays_in_a_group()):
        return None
    return Group.objects.visible_to(person).last()


def in_reach(table: Table, person: Viewer, invited: bool | None = None) -> bool:
    """Whether groups let `person` sit here. `invited` overrides the stored invitations."""
    reach = Reach.of(person)
    if table.group_id in reach.groups:
        return True
    if reach.sheltered:
        return False
    if not (table.group and table.group.closed):
        return True
    return table.invitations.filter(used_by=person.pk or 0).exists() if invited is None else invited


def is_local_guest(seat: Seat, person: User) -> bool:
    """Whether this is a guest whose name was typed on another's device, and who has no login."""
    return bool(seat.device_owner_id) and person.is_guest


def may_stay(table: Table, seat: Seat) -> bool:
    return all(is_local_guest(seat, person) or in_reach(table, person) for person in seat.people)


def require_admitted(table: Table, people: Sequence[Viewer], invited: bool | None = None) -> None:
    for person in people:
        if not in_reach(table, person, invited):
            if person.is_authenticated and len(people) > 1:
                raise cannot_play(person)
            raise Unwelcome(_why_not(Reach.of(person).sheltered))
        if not (table.group and table.group.closed) and _seats_a_child(table, person):
            raise Unwelcome(_("This table is not open to you."))
        if table.rated and (not person.is_authenticated or person.is_guest):
            raise Unwelcome(_("This game is rated, so it takes an account."))
    if table.status == Status.WAITING:  # a match under way is played to its end
        require_allowed(table.game, table.group)


def require_fit_for_rating(seats: Sequence[Seat]) -> None:
    if any(seat.level for seat in seats):
        raise Refusal(_("A rated game has no bots."))
    if any(seat.device_owner_id for seat in seats):
        raise Refusal(_("In a rated game, each seat has its own device."))
    people = [person for seat in seats if seat.user for person in (seat.user, *seat.bringing)]
    if guest := next((person for person in people if person.is_guest), None):
        message = _("%(name)s is a guest, and a rated game takes an account.")
        raise Refusal(message % {"name": guest.display_name})


def require_fit_for_public(families: Sequence[FamilyFace]) -> None:
    """For a game that anyone on the site can watch."""
    if _made_for_a_group(families):
        raise Refusal(
            _(
                "These cards were made for a group, so the game cannot be open to everyone. "
                "Choose a group, or make it private."
            )
        )


def fit_to_show(
    choose: Callable[[Sequence[User]], Setup], owners: Sequence[User], public: bool
) -> Setup:
    """Chooses among these owners' cards, or else among public ones if anyone may watch."""
    setup = choose(owners)
    return choose([]) if public and _made_for_a_group(setup.families) else setup


def _made_for_a_group(families: Sequence[FamilyFace]) -> bool:
    return Family.objects.kept_for_groups().filter(key__in=[f.key for f in families]).exists()


def _seats_a_child(table: Table, person: Viewer) -> bool:
    seated = [other.pk for seat in table.teams() for other in seat.people]
    return User.objects.hidden_from(person).filter(pk__in=seated).exists()


def cannot_play(person: User) -> Unwelcome:
    return Unwelcome(_("%(name)s cannot play at this table.") % {"name": person.display_name})


def _why_not(sheltered: bool) -> str:
    if sheltered:
        return _("This table is not your group’s, so you cannot sit at it.")
    return _("This table is for a closed group: its members, and those whom its leader invites.")
