"""Pages that `static/js/refresh.js` keeps up to date."""

import hashlib
from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import User


def render_if_changed(
    request: HttpRequest, template: str, context: dict[str, Any], shown: object
) -> HttpResponse:
    """`shown` is all that the page's refreshed parts depend on, in plain values."""
    stamp = hashlib.sha256(repr(shown).encode()).hexdigest()[:16]
    if stamp == request.GET.get("stamp"):
        return HttpResponse(status=204)
    return render(request, template, context | {"stamp": stamp})


def looks_of(people: Iterable[User]) -> list[tuple[str, str, str]]:
    return [(person.username, person.display_name, person.avatar) for person in people]
