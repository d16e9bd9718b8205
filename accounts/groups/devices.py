"""Devices that a leader has set up for a group, on which tapping a name logs in."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from importlib import import_module

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.core import signing
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.live.consumers import close_sockets
from accounts.models import Device, Group, User, in_other_closed_group
from accounts.signals import players_changed

COOKIE = "tablee_device"
TEAM_KEY = "team"  # in a session: the others who share its seat, by id
LINK_LASTS = timedelta(minutes=15)
_LINK_SALT = "accounts.groups.devices"

Logins = dict[str, list[int]]  # the ids of a session's players, by its key


def device_of(request: HttpRequest) -> Device | None:
    named = request.COOKIES.get(COOKIE, "")
    devices = Device.objects.filter(set_up_by__is_active=True).select_related("group")
    return devices.filter(pk=named).first() if named.isalnum() else None


def link_token(group: Group, leader: User) -> str:
    """For a QR code that sets up a trolley of tablets without the leader logging in on each."""
    return signing.dumps([group.pk, leader.handle], salt=_LINK_SALT)


def read_link(token: str) -> tuple[Group, User] | None:
    try:
        group_id, handle = signing.loads(token, salt=_LINK_SALT, max_age=LINK_LASTS)
    except signing.BadSignature:
        return None
    leader = User.objects.filter(handle=handle, is_active=True).first()
    group = Group.objects.led_by(leader).filter(pk=group_id).first() if leader else None
    return (group, leader) if group and leader else None


def set_up(request: HttpRequest, response: HttpResponse, group: Group, leader: User) -> None:
    """The caller has checked that this leader wants it."""
    if former := device_of(request):
        forget([former])
    device = Device.objects.create(group=group, set_up_by=leader)
    age = 2 * settings.SESSION_COOKIE_AGE
    response.set_cookie(COOKIE, device.pk, max_age=age, httponly=True, samesite="Lax")


def forget(devices: Iterable[Device]) -> None:
    for device in devices:
        log_out_devices([device])
        device.delete()


def names_to_tap(group: Group) -> QuerySet[User]:
    """Only pupils: an account of one's own always takes its password."""
    pupils = User.objects.filter(memberships__group=group, is_pupil=True, is_active=True)
    return pupils.exclude(in_other_closed_group([group.pk]))


def players_in(session: SessionBase) -> list[int]:
    """By id: its user, then their teammates."""
    return [int(pk) for pk in (session.get(SESSION_KEY), *session.get(TEAM_KEY, {})) if pk]


def logged_in_here(request: HttpRequest) -> Logins:
    key = request.session.session_key
    return {key: players_in(request.session)} if key else {}


def announce_players(before: Logins, after: Sequence[User]) -> None:
    """Their seats follow: see `players_changed`."""
    former = list(User.objects.filter(pk__in=[pk for ids in before.values() for pk in ids]))
    with transaction.atomic():
        players_changed.send(User, before=former, after=list(after), sessions=list(before))


def devices_of(person: User) -> QuerySet[Device]:
    return Device.objects.filter(group__memberships__person=person)


def log_out_taps(person: User) -> None:
    log_out_devices(devices_of(person), only=person)


def log_out_devices(devices: Iterable[Device], only: User | None = None) -> None:
    if ended := end_sessions(devices, only):
        announce_players(ended, [])


def end_sessions(devices: Iterable[Device], only: User | None = None) -> Logins:
    """Ends what tapping began on them: all of it, or only where this person is playing."""
    ended = {}
    for device in devices:
        session = import_module(settings.SESSION_ENGINE).SessionStore(device.session_key or None)
        if (playing := players_in(session)) and (not only or only.pk in playing):
            session.delete()
            close_sockets(playing[0])
            ended[device.session_key] = playing
    return ended
