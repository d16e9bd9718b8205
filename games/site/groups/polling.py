"""Pages that `static/js/shared/refresh.js` keeps up to date. A whole class may be asking."""

import hashlib

from django.http import HttpRequest, HttpResponse

from accounts.models import Group
from games.tables.models import Status, Table


def stamp_of(*shown: object) -> str:
    """Take it before reading the page, so that no change falls in between."""
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


def unchanged(request: HttpRequest, stamp: str) -> HttpResponse | None:
    return HttpResponse(status=204) if stamp == request.GET.get("stamp") else None


def members_now(group: Group) -> list[object]:
    looks = (f"person__{name}" for name in ("handle", "display_name", "avatar", "is_active"))
    return list(group.memberships.order_by("pk").values_list("leads", *looks))


def requests_now(group: Group) -> list[object]:
    looks = (f"person__{name}" for name in ("display_name", "avatar", "is_active"))
    return list(group.join_requests.filter(declined=False).order_by("pk").values_list("pk", *looks))


def tables_now(group: Group) -> list[object]:
    """A move changes nothing that a list shows."""
    tables = Table.objects.filter(group=group).open().order_by("pk")
    rows = tables.values_list("pk", "status", "paused", "revision")
    return [
        (pk, status, paused, status == Status.WAITING and revision)
        for pk, status, paused, revision in rows
    ]
