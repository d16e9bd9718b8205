"""Every change to a group and to who is in it. A refusal is a `ValidationError`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.codes import random_code
from accounts.groups.devices import log_out_devices
from accounts.models import Group, Membership, User, Viewer
from accounts.signals import circles_changed
from accounts.sockets import close_sockets

CODE_LENGTH = 7  # which also tells it from a table's
MAX_MEMBERS = 500
MAX_GROUPS_LED = 50


@contextmanager
def led(group: Group, leader: User) -> Iterator[None]:
    """Holds the group still, once sure that this person leads it."""
    with transaction.atomic():
        _lock(group)
        if not (leader.is_active and Group.objects.led_by(leader).contains(group)):
            raise PermissionDenied
        yield


def _lock(group: Group) -> None:
    try:
        group.refresh_from_db(from_queryset=Group.objects.select_for_update())
    except Group.DoesNotExist:
        raise PermissionDenied from None


def may_lead(person: Viewer) -> bool:
    return person.is_authenticated and not (person.is_guest or person.is_pupil)


def may_found(person: Viewer) -> bool:
    return person.is_authenticated and may_lead(person) and not person.is_sheltered()


def create_group(leader: User, name: str, closed: bool) -> Group:
    if not may_found(leader):
        raise PermissionDenied
    if Group.objects.led_by(leader).count() >= MAX_GROUPS_LED:
        message = _("Nobody can lead more than %(count)d groups. Delete an old one first.")
        raise ValidationError(message % {"count": MAX_GROUPS_LED})
    with transaction.atomic():
        group = Group.objects.create(name=name, closed=closed, code=_new_code())
        Membership.objects.create(group=group, person=leader, leads=True)
    return group


def change_group(group: Group, leader: User, name: str, closed: bool) -> None:
    with led(group, leader):
        moved, group.name, group.closed = group.closed != closed, name, closed
        group.save()
        if moved:
            announce(member_ids(group))


def change_code(group: Group, leader: User, open_door: bool) -> None:
    """The old code stops working, whether or not there is a new one."""
    with led(group, leader):
        group.code = _new_code() if open_door else ""
        group.save(update_fields=["code"])


def _new_code() -> str:
    while True:
        code = random_code(CODE_LENGTH)
        if not Group.objects.filter(code=code).exists():
            return code


def delete_group(group: Group, leader: User) -> None:
    with led(group, leader):
        disband(group)


def disband(group: Group) -> None:
    """The caller has checked who is asking. Accounts and games stay."""
    with transaction.atomic():
        people = member_ids(group)
        log_out_devices(group.devices.all())
        group.delete()
        announce(people)


def require_joinable(group: Group, person: Viewer) -> None:
    if person.is_authenticated and person.is_sheltered() and person.memberships.exists():
        raise ValidationError(_("You are in a closed group, so you cannot join another one."))
    require_room(group, 1)


def require_room(group: Group, newcomers: int) -> None:
    if group.memberships.count() + newcomers > MAX_MEMBERS:
        raise ValidationError(_("A group holds %(count)d people at most.") % {"count": MAX_MEMBERS})


def join_group(group: Group, person: User, code: str) -> None:
    with transaction.atomic():
        _lock(group)
        if not code or code != group.code:
            raise PermissionDenied
        if not group.memberships.filter(person=person).exists():
            require_joinable(group, person)
            Membership.objects.create(group=group, person=person)
            if group.closed:
                announce([person.pk])


def may_leave(group: Group, person: User) -> bool:
    """A pupil is taken out by a leader, unless this is just a club that they joined."""
    return not person.is_pupil or (not group.closed and person.memberships.count() > 1)


def leave_group(group: Group, person: User) -> None:
    with transaction.atomic():
        _lock(group)
        if not may_leave(group, person):
            raise PermissionDenied
        if [membership.person for membership in group.memberships.filter(leads=True)] == [person]:
            raise ValidationError(_("Name another leader first, or delete the group."))
        _part(group, person)


def outranks(group: Group, leader: User, member: User) -> bool:
    """Of two leaders, the one who came later cannot turn the other out."""
    ranked = group.memberships.filter(person__in=[leader, member]).order_by("-leads", "pk")
    return [membership.person_id for membership in ranked] == [leader.pk, member.pk]


def remove_member(group: Group, leader: User, member: User) -> None:
    with led(group, leader):
        if not outranks(group, leader, member):
            raise PermissionDenied
        _part(group, member)


def share_the_lead(group: Group, leader: User, member: User, leads: bool) -> None:
    with led(group, leader):
        if not (outranks(group, leader, member) and may_lead(member)):
            raise PermissionDenied
        group.memberships.filter(person=member).update(leads=leads)
        announce([member.pk])


def _part(group: Group, person: User) -> None:
    group.memberships.filter(person=person).delete()
    log_out_devices(group.devices.all(), only=person)
    announce([person.pk])


def member_ids(group: Group) -> list[int]:
    return list(group.memberships.values_list("person", flat=True))


def announce(people: Sequence[int]) -> None:
    """Whom these people may meet has changed. Call it in the transaction that changed it."""
    circles_changed.send(Group, people=people)
    for person_id in people:
        close_sockets(person_id)
