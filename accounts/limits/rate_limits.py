"""Who a request is counted against, and its refusal once a limit is reached."""

from collections import OrderedDict
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts.limits import SPARE_GUESSES, Limit, scaled
from accounts.limits.counters import count
from accounts.models import User

MAX_RECOGNISED = 50_000


class Caller(NamedTuple):
    handle: str
    language: str


_recognised: OrderedDict[int, Caller] = OrderedDict()


def note_caller(credential: str, person: User, language: str = "") -> None:
    """Notes whose a session's key or a token is, so that requests are counted with no query."""
    _recognised[hash(credential)] = Caller(person.handle, language)
    if len(_recognised) > MAX_RECOGNISED:
        _recognised.popitem(last=False)


def forget_caller(credential: str) -> None:
    """Once it is found void, whoever still holds it uses up nothing of its person's."""
    _recognised.pop(hash(credential), None)


def recognised(credential: str) -> Caller | None:
    """For counting only: it may since have been revoked."""
    return _recognised.get(hash(credential))


@lru_cache(maxsize=1024)
def network_of(address: str) -> str:
    """One home or school has a whole range of IPv6 addresses."""
    with suppress(ValueError):
        ip = IPv6Address(address)
        return str(ip.ipv4_mapped or IPv6Network((int(ip), 64), strict=False))
    return address


def spend(request: HttpRequest, limit: Limit, cost: int = 1) -> None:
    """Whoever is past their own limit uses up no more of what their address shares."""
    if client := _client(request):
        require(limit, scaled(limit.each), client, cost)
    if limit.address:
        require(limit, scaled(limit.address), _address(request), cost)


def guess(request: HttpRequest, limit: Limit, *, right: bool) -> None:
    """Only wrong guesses count. Past the limit a right one is refused too, or it would tell."""
    cost, client = int(not right), _client(request)
    if client:
        require(limit, scaled(limit.each), client, cost)
    if wait := count(limit, most := scaled(limit.address), _address(request), cost):
        if not request.user.is_authenticated:
            raise limit.reached(most, wait)
        require(limit, scaled(SPARE_GUESSES), f"{client} spare", cost)


def require(limit: Limit, most: int, who: str, cost: int = 1) -> None:
    if wait := count(limit, most, who, cost):
        raise limit.reached(most, wait)


def _client(request: HttpRequest) -> str:
    """A visitor can make up a new cookie each time, which is why addresses are counted too."""
    if request.user.is_authenticated:
        return _digest(f"person {request.user.handle}")
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return _digest(f"browser {browser}") if browser else ""


def _address(request: HttpRequest) -> str:
    return _digest(f"address {network_of(request.META.get('REMOTE_ADDR', ''))}")


def _digest(who: str) -> str:
    """Short whatever was sent, and nobody's address is written to Redis."""
    return salted_hmac("accounts.allowances", who, algorithm="sha256").hexdigest()[:20]
