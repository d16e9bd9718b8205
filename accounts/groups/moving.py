"""Taking pupils to another group: one's own at once, or a colleague's once they accept."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.groups.actions import (
    add_members,
    announce,
    as_leader,
    lock,
    lock_people,
    require_request_capacity,
)
from accounts.groups.devices import log_out_taps
from accounts.models import Group, JoinRequest, Membership, User


def movable_by(leader: User, to: Group | None = None) -> QuerySet[User]:
    """A co-leader takes no pupil to where their own leader is absent, or could be turned out."""
    allowed = Q(created_by=leader) | Q(created_by=None) | Q(created_by__is_active=False)
    if to:
        ranked = list(to.leaders())
        seniors = ranked[: ranked.index(leader)] if leader in ranked else []
        allowed |= Q(created_by__in=seniors) | Q(removed_from=to.pk)
    return User.objects.pupils_of(leader).filter(allowed)


def move_pupils(group: Group, leader: User, pupils: Sequence[User]) -> None:
    with as_leader(group, leader):
        transfer(group, _require_movable(leader, pupils, to=group))
        moved = User.objects.filter(pk__in=[pupil.pk for pupil in pupils])
        moved.exclude(created_by__in=group.leaders()).update(created_by=leader)


def offer_pupils(group: Group, leader: User, pupils: Sequence[User], code: str) -> None:
    """They stay put until a leader of that group accepts. It replaces their last offer."""
    with transaction.atomic():
        lock(group)
        if not code or code != group.code:
            raise PermissionDenied
        pupils = _require_movable(leader, pupils)
        JoinRequest.objects.filter(person__in=pupils).delete()
        require_request_capacity(group, len(pupils))
        JoinRequest.objects.bulk_create(
            JoinRequest(group=group, person=pupil, offered_by=leader) for pupil in pupils
        )


def withdraw_offer(leader: User, group_id: str) -> None:
    leader.offers.filter(group=group_id).delete()


def _require_movable(leader: User, pupils: Sequence[User], to: Group | None = None) -> list[User]:
    pupils = lock_people(User.objects.filter(pk__in=[pupil.pk for pupil in pupils]))
    if not set(pupils) <= set(User.objects.pupils_of(leader)):
        raise PermissionDenied
    movable = set(movable_by(leader, to))
    for pupil in pupils:
        if pupil not in movable and pupil.created_by:
            message = _("%(pupil)s is in the care of %(leader)s, who alone can make this move.")
            names = {"pupil": pupil.display_name, "leader": pupil.created_by.display_name}
            raise ValidationError(message % names)
    return pupils


def transfer(group: Group, pupils: Sequence[User]) -> None:
    """Out of every other group. Their accounts, and so their login cards, stay as they are."""
    others = Membership.objects.filter(person__in=pupils).exclude(group=group)
    leaving = list(User.objects.filter(pk__in=others.values("person")))
    for pupil in leaving:
        log_out_taps(pupil)
    others.delete()
    JoinRequest.objects.filter(person__in=pupils).delete()
    inside = set(User.objects.filter(memberships__group=group))
    add_members(group, [pupil for pupil in pupils if pupil not in inside])
    if stayed := [pupil.pk for pupil in leaving if pupil in inside]:
        announce(stayed)
