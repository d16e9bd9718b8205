"""Ninja's addresses, and an error in the API's shape for any other address or method."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import re_path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from games.api.errors import Problem
from games.api.views import api

View = Callable[..., HttpResponse]


def _in_shape(view: View) -> View:
    @csrf_exempt  # no cookie opens anything here
    @never_cache
    @wraps(view)
    def shaped(request: HttpRequest, **path: Any) -> HttpResponse:
        response = view(request, **path)
        if response.status_code != 405:
            return response
        allowed = response["Allow"]
        message = _("This address takes only %(method)s.") % {"method": allowed}
        response = Problem(405, message).response()
        response["Allow"] = allowed
        return response

    return shaped


def _nowhere(request: HttpRequest) -> HttpResponse:
    return Problem(404, _("The API has no such address. See /api/v1/openapi.json.")).response()


app_name = api.urls_namespace
urlpatterns: list[Any] = [*api.urls[0], re_path("", _nowhere)]
for _pattern in urlpatterns:
    _pattern.callback = _in_shape(_nowhere if _pattern.name == "api-root" else _pattern.callback)
