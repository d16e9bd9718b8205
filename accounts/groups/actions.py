"""Every change to a group and to who is in it. A refusal is a `ValidationError`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.codes import random_code
from accounts.groups.devices import forget, log_out_devices
from accounts.models import Group, Membership, User, Viewer, kept_elsewhere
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
    """Not its key, which a table that is being locked here may need in order to commit."""
    try:
        group.refresh_from_db(from_queryset=Group.objects.select_for_update(no_key=True))
    except Group.DoesNotExist:
        raise PermissionDenied from None


def may_found(person: Viewer) -> bool:
    return person.is_authenticated and person.may_lead and not person.is_sheltered()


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
            settle_members(group, member_ids(group))


def settle_members(group: Group, people: Sequence[int]) -> None:
    """After closing a group or changing its members. Another closed group's child stays theirs."""
    if group.closed:
        taken = User.objects.filter(kept_elsewhere([group.pk]), pk__in=people)
        group.memberships.filter(person__in=list(taken), leads=False).delete()
    announce(people, group)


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
    if person.is_authenticated and person.memberships.exists():
        if person.is_sheltered():
            raise ValidationError(_("You are in a closed group, so you cannot join another one."))
        # Or any stranger with a code could take a pupil from their teacher, by closing the group.
        if person.is_pupil and not group.memberships.filter(
            leads=True, person=person.created_by_id or 0
        ):
            raise ValidationError(
                _("Your account was made for your group, so it cannot join this one.")
            )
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


def leave_group(group: Group, person: User) -> None:
    with transaction.atomic():
        _lock(group)
        if person.is_pupil:  # a leader takes them out
            raise PermissionDenied
        if [membership.person for membership in group.memberships.filter(leads=True)] == [person]:
            raise ValidationError(_("Name another leader first, or delete the group."))
        _part(group, person)


def outranks(group: Group, leader: User, member: User) -> bool:
    """Of two leaders, the one who was named later cannot turn the other out."""
    both = group.memberships.filter(person__in=[leader, member])
    ranked = both.order_by("-leads", "leads_since", "pk").values_list("person", flat=True)
    return list(ranked) == [leader.pk, member.pk]


def remove_member(group: Group, leader: User, member: User) -> None:
    with led(group, leader):
        if not outranks(group, leader, member):
            raise PermissionDenied
        _part(group, member)


def share_the_lead(group: Group, leader: User, member: User, leads: bool) -> None:
    with led(group, leader):
        if not (outranks(group, leader, member) and member.may_lead):
            raise PermissionDenied
        membership = group.memberships.get(person=member)
        membership.leads = leads
        membership.save()
        if not leads:
            hand_over(group, member)
        settle_members(group, [member.pk])


def hand_over(group: Group, former: User) -> None:
    """Someone no longer leads: their devices stop, and the senior leader takes on their pupils."""
    forget(group.devices.filter(set_up_by=former))
    others = group.memberships.filter(leads=True).exclude(person=former)
    if senior := others.order_by("leads_since", "pk").first():
        theirs = User.objects.filter(created_by=former, memberships__group=group)
        theirs.update(created_by=senior.person_id)


def _part(group: Group, person: User) -> None:
    group.memberships.filter(person=person).delete()
    hand_over(group, person)
    log_out_devices(group.devices.all(), only=person)
    announce([person.pk])


def member_ids(group: Group) -> list[int]:
    return list(group.memberships.values_list("person", flat=True))


def announce(people: Sequence[int], group: Group | None = None) -> None:
    """Whom these people may meet has changed. Call it in the transaction that changed it."""
    circles_changed.send(Group, people=people, group=group)
    for person_id in people:
        close_sockets(person_id)
