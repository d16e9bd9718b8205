"""Who is playing on this browser: one person, or a team that shares a seat."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from accounts.groups import devices
from accounts.groups.class_lists import in_order
from accounts.groups.devices import TEAM_KEY, device_of, names_to_tap
from accounts.models import Device, Group, User
from accounts.views import start_session

MAX_TEAM = 3


def teammates_of(request: HttpRequest) -> list[User]:
    """The others. A new password, a ban or a group that closes takes someone off the team."""
    if not (request.user.is_authenticated and (hashes := request.session.get(TEAM_KEY))):
        return []
    people = User.objects.visible_to(request.user).filter(pk__in=hashes).order_by("pk")
    return [person for person in people if person.get_session_auth_hash() == hashes[str(person.pk)]]


def set_teammates(request: HttpRequest, people: Sequence[User]) -> None:
    """The caller has checked that each of them is here."""
    assert request.user.is_authenticated
    _require_team_size(1 + len(people))
    before = devices.logged_in_here(request)
    _remember(request, people)
    devices.announce_players(before, [request.user, *people])


def _remember(request: HttpRequest, people: Sequence[User]) -> None:
    request.session[TEAM_KEY] = {str(p.pk): p.get_session_auth_hash() for p in people}


def add_teammate(request: HttpRequest, person: User) -> None:
    teammates = teammates_of(request)
    if person == request.user or person in teammates:
        raise ValidationError(
            _("%(name)s is already playing here.") % {"name": person.display_name}
        )
    if not User.objects.visible_to(request.user).contains(person):
        raise ValidationError(_("The children of a closed group team up only within it."))
    set_teammates(request, [*teammates, person])


def tap_in(request: HttpRequest, device: Device, people: Sequence[User]) -> None:
    """`people` are among its names. A tap proves no identity: see `on_shared_device`."""
    if not people:
        raise ValidationError(_("Tap your name first."))
    _require_team_size(len(people))
    before = devices.logged_in_here(request) | devices.end_sessions([device])
    for person in people:  # one device at a time, or the other could watch their hand
        before |= devices.end_sessions(devices.devices_of(person), only=person)
    start_session(request, people[0])
    request.session["device"] = device.pk
    _remember(request, people[1:])
    request.session.save()
    Device.objects.filter(pk=device.pk).update(session_key=request.session.session_key)
    devices.announce_players(before, people)


def _require_team_size(size: int) -> None:
    if size > MAX_TEAM:
        raise ValidationError(_("A team has %(count)d players at most.") % {"count": MAX_TEAM})


def seatable_here(request: HttpRequest) -> list[User]:
    """Those whom this browser may seat without a password."""
    if not request.user.is_authenticated:
        return []
    mine = User.objects.pupils_of(request.user)
    people = {*teammates_of(request), *(mine & User.objects.visible_to(request.user))}
    device = device_of(request)
    if device and Group.objects.visible_to(request.user).contains(device.group):
        people.update(names_to_tap(device.group))
    return in_order(people - {request.user})


def players_here(request: HttpRequest) -> dict[str, Any]:
    """For every page's menu. An ordinary browser makes no query for it."""
    return {
        "device": SimpleLazyObject(lambda: device_of(request)),
        "teammates": SimpleLazyObject(lambda: teammates_of(request)),
    }
