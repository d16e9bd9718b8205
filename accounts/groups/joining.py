"""How a leader answers those who ask to join a group, or are offered to it by a colleague.

Each answer names its people by their handles, so that it covers only those who were on screen.
"""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from accounts.groups.actions import add_members, as_leader, lock_people
from accounts.groups.class_lists import in_order
from accounts.groups.moving import movable_by, transfer
from accounts.models import Group, JoinRequest, User, in_other_closed_group

REQUESTS_KEPT_FOR = timedelta(days=90)  # an offer made in June may be read in September


def asking(group: Group, leader: User) -> list[User]:
    """Those whom this leader may let in, the latest last: a list that grows moves no button."""
    free = User.objects.filter(~in_other_closed_group([group.pk]), is_active=True)
    free = free.filter(Q(is_pupil=False) | Q(pk__in=movable_by(leader, to=group)))
    waiting = group.join_requests.filter(declined=False, offered_by=None, person__in=free)
    return [one.person for one in waiting.select_related("person").order_by("asked_at", "pk")]


def offered(group: Group) -> dict[User, list[User]]:
    """Each colleague's pupils, as long as they are still that colleague's to give."""
    offers = group.join_requests.filter(declined=False, offered_by__is_active=True)
    lists = {}
    for colleague in User.objects.filter(pk__in=offers.values("offered_by")).order_by("pk"):
        theirs = offers.filter(offered_by=colleague).values("person")
        if pupils := in_order(movable_by(colleague).filter(pk__in=theirs)):
            lists[colleague] = pupils
    return lists


def admit(group: Group, leader: User, handles: Collection[str]) -> None:
    with as_leader(group, leader):
        lock_people(
            User.objects.filter(handle__in=handles, pk__in=group.join_requests.values("person"))
        )
        add_members(group, [person for person in asking(group, leader) if person.handle in handles])
        pupils = [pupil for theirs in offered(group).values() for pupil in theirs]
        given = [pupil for pupil in pupils if pupil.handle in handles]
        transfer(group, given)
        User.objects.filter(pk__in=[pupil.pk for pupil in given]).update(created_by=leader)


def decline(group: Group, leader: User, handles: Collection[str]) -> None:
    with as_leader(group, leader):
        named = group.join_requests.filter(person__handle__in=handles).values_list("pk", flat=True)
        JoinRequest.objects.filter(pk__in=list(named)).update(declined=True)


def stop_asking(group: Group, person: User) -> None:
    group.join_requests.filter(person=person, offered_by=None).delete()


def forget_old_requests() -> None:
    JoinRequest.objects.filter(asked_at__lt=timezone.now() - REQUESTS_KEPT_FOR).delete()
