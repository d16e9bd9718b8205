"""Every change to a group and to who is in it. A refusal is a `ValidationError`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.codes import random_code
from accounts.groups.devices import forget, log_out_devices
from accounts.live.consumers import close_sockets
from accounts.models import Group, JoinRequest, Membership, User, Viewer, in_other_closed_group
from accounts.signals import visibility_changed

CODE_LENGTH = 7  # which also tells it from a table's
MAX_MEMBERS = 500
MAX_REQUESTS = 500  # waiting for an answer, in one group
MAX_GROUPS_LED = 50


@contextmanager
def as_leader(group: Group, leader: User) -> Iterator[None]:
    """A transaction with the group locked. Refuses anyone who does not lead it."""
    with transaction.atomic():
        lock(group)
        if not (leader.is_active and Group.objects.led_by(leader).contains(group)):
            raise PermissionDenied
        yield


def lock(group: Group) -> None:
    """Locks the row but not its key, which a table locked here may need in order to commit."""
    try:
        group.refresh_from_db(from_queryset=Group.objects.select_for_update(no_key=True))
    except Group.DoesNotExist:
        raise PermissionDenied from None


def lock_people(people: QuerySet[User]) -> list[User]:
    """Call it after locking their group, so that two groups cannot each take the same person."""
    return list(people.select_for_update(no_key=True).order_by("pk"))


def may_create_group(person: Viewer) -> bool:
    return person.is_authenticated and person.may_lead and not person.is_sheltered()


def create_group(leader: User, name: str, closed: bool, hidden_games: Sequence[str] = ()) -> Group:
    if not may_create_group(leader):
        raise PermissionDenied
    if Group.objects.led_by(leader).count() >= MAX_GROUPS_LED:
        message = _("Nobody can lead more than %(count)d groups. Delete an old one first.")
        raise ValidationError(message % {"count": MAX_GROUPS_LED})
    with transaction.atomic():
        group = Group.objects.create(
            name=name, closed=closed, code=_new_code(), hidden_games=list(hidden_games)
        )
        Membership.objects.create(group=group, person=leader, leads=True)
    return group


def change_group(group: Group, leader: User, name: str, closed: bool) -> None:
    with as_leader(group, leader):
        moved, group.name, group.closed = group.closed != closed, name, closed
        group.save()
        if moved:
            settle_members(group, member_ids(group))


def settle_members(group: Group, people: Sequence[int]) -> None:
    """After closing a group or changing its members. Another closed group's child stays theirs."""
    if group.closed:
        taken = User.objects.filter(in_other_closed_group([group.pk]), pk__in=people)
        group.memberships.filter(person__in=list(taken), leads=False).delete()
    group.join_requests.filter(person__memberships__group=group, offered_by=None).delete()
    announce(people, group)


def change_code(group: Group, leader: User, joinable: bool) -> None:
    """The old code stops working, whether or not there is a new one."""
    with as_leader(group, leader):
        group.code = _new_code() if joinable else ""
        group.save(update_fields=["code"])


def _new_code() -> str:
    while True:
        code = random_code(CODE_LENGTH)
        if not Group.objects.filter(code=code).exists():
            return code


def delete_group(group: Group, leader: User) -> None:
    with as_leader(group, leader):
        disband(group)


def disband(group: Group) -> None:
    """The caller has checked who is asking. Accounts and games stay."""
    with transaction.atomic():
        people = member_ids(group)
        log_out_devices(group.devices.all())
        theirs = class_of(group)
        theirs.filter(created_by=None).update(created_by=group.leaders().first())
        theirs.update(removed_from=group.pk)
        group.delete()
        announce(people)


def class_of(group: Group) -> QuerySet[User]:
    """The pupils of its leaders who have no other group: those in it, and those removed from it."""
    elsewhere = Membership.objects.exclude(group=group).values("person")
    cared_for = Q(created_by__in=group.leaders()) | Q(created_by=None)
    inside = Q(pk__in=group.memberships.values("person")) & cared_for
    removed = Q(removed_from=group.pk) & ~Q(pk__in=group.memberships.values("person"))
    return User.objects.filter(inside | removed, is_pupil=True).exclude(pk__in=elsewhere)


def must_ask(group: Group, person: Viewer) -> bool:
    """A code alone lets nobody into a closed group, and no pupil into any."""
    return group.closed or (person.is_authenticated and person.is_pupil)


def require_joinable(group: Group, person: Viewer) -> None:
    if person.is_authenticated:
        if person.memberships.exists() and person.is_sheltered():
            raise ValidationError(_("You are in a closed group, so you cannot join another one."))
        # A stranger is not even told the name of a pupil who types their code.
        if person.is_pupil and not (
            person.removed_from == group.pk or group.leaders().filter(pk=person.created_by_id or 0)
        ):
            raise ValidationError(
                _("Your account was made for your group, so it cannot join this one.")
            )
    require_capacity(group, 1)
    waits = group.join_requests.filter(person=person.pk or 0, declined=False).exists()
    if must_ask(group, person) and not waits:
        require_request_capacity(group, 1)


def require_capacity(group: Group, newcomers: int) -> None:
    if group.memberships.count() + newcomers > MAX_MEMBERS:
        raise ValidationError(_("A group holds %(count)d people at most.") % {"count": MAX_MEMBERS})


def require_request_capacity(group: Group, newcomers: int) -> None:
    if group.join_requests.filter(declined=False).count() + newcomers > MAX_REQUESTS:
        raise ValidationError(
            _("Too many people are waiting to join this group. Its leader must answer them first.")
        )


def join_group(group: Group, person: User, code: str) -> bool:
    """Whether they are in. Otherwise they wait for a leader: see joining.py."""
    with transaction.atomic():
        lock(group)
        active = User.objects.filter(pk=person.pk, is_active=True)
        if not (code and code == group.code and lock_people(active)):
            raise PermissionDenied
        if group.memberships.filter(person=person).exists():
            return True
        require_joinable(group, person)
        if not must_ask(group, person):
            add_members(group, [person])
            return True
        group.join_requests.filter(person=person, declined=True).delete()
        group.join_requests.get_or_create(person=person)
        return False


def add_members(group: Group, people: Sequence[User]) -> None:
    """The caller has locked the group and these people, and checked that they may join."""
    if not people:
        return
    require_capacity(group, len(people))
    Membership.objects.bulk_create(Membership(group=group, person=person) for person in people)
    User.objects.filter(pk__in=[person.pk for person in people]).update(removed_from="")
    requests = JoinRequest.objects.filter(person__in=people)
    requests.filter(group=group).delete()
    if group.closed:  # its children can join no other
        requests.filter(offered_by=None, person__is_staff=False).delete()
    if concerned := [person.pk for person in people if must_ask(group, person)]:
        announce(concerned)


def leave_group(group: Group, person: User) -> None:
    with transaction.atomic():
        lock(group)
        if person.is_pupil:  # a leader takes them out
            raise PermissionDenied
        if [membership.person for membership in group.memberships.filter(leads=True)] == [person]:
            raise ValidationError(_("Name another leader first, or delete the group."))
        _remove(group, person)


def outranks(group: Group, leader: User, member: User) -> bool:
    """Of two leaders, the one who was named later cannot turn the other out."""
    both = group.memberships.filter(person__in=[leader, member])
    ranked = both.order_by("-leads", "leads_since", "pk").values_list("person", flat=True)
    return list(ranked) == [leader.pk, member.pk]


def remove_member(group: Group, leader: User, member: User) -> None:
    with as_leader(group, leader):
        if not outranks(group, leader, member):
            raise PermissionDenied
        _remove(group, member)


def set_leader(group: Group, leader: User, member: User, leads: bool) -> None:
    with as_leader(group, leader):
        if not (outranks(group, leader, member) and member.may_lead):
            raise PermissionDenied
        membership = group.memberships.get(person=member)
        membership.leads = leads
        membership.save()
        if not leads:
            hand_over(group, member)
        settle_members(group, [member.pk])


def hand_over(group: Group, former: User) -> None:
    """Someone no longer leads: their devices stop, and the senior leader takes on their pupils.

    Not those who are also in another group of theirs. With no leader left, the next one named will.
    """
    forget(group.devices.filter(set_up_by=former))
    still_led = former.memberships.filter(leads=True).exclude(group=group).values("group")
    here = Q(memberships__group=group) | Q(memberships=None, removed_from=group.pk)
    theirs = User.objects.filter(here, created_by=former).exclude(memberships__group__in=still_led)
    theirs.update(created_by=group.leaders().exclude(pk=former.pk).first())


def reassign_pupils(group: Group, people: Sequence[int]) -> None:
    """For an administrator: pupils whose own leader leads none of their groups change hands."""
    if not (senior := group.leaders().first()):
        return
    for pupil in User.objects.filter(pk__in=people, is_pupil=True, memberships__group=group):
        leading = Membership.objects.filter(leads=True, person=pupil.created_by_id or 0)
        if not leading.filter(group__memberships__person=pupil).exists():
            User.objects.filter(pk=pupil.pk).update(created_by=senior, removed_from="")


def _remove(group: Group, person: User) -> None:
    last = group.pk if class_of(group).contains(person) else ""
    User.objects.filter(pk=person.pk).update(removed_from=last)
    group.memberships.filter(person=person).delete()
    hand_over(group, person)
    log_out_devices(group.devices.all(), only=person)
    announce([person.pk])


def member_ids(group: Group) -> list[int]:
    return list(group.memberships.values_list("person", flat=True))


def announce(people: Sequence[int], group: Group | None = None) -> None:
    """Whom these people may meet has changed. Call it in the transaction that changed it."""
    visibility_changed.send(Group, people=people, group=group)
    for person_id in people:
        close_sockets(person_id)
