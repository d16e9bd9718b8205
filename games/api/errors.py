"""Whatever goes wrong, as a status and `{"error": {"code", "message"}}`."""

import logging
from collections.abc import Mapping
from typing import Any, NamedTuple

import ninja.errors
import pydantic
from django.core.exceptions import (
    PermissionDenied,
    RequestDataTooBig,
    SuspiciousOperation,
    ValidationError,
)
from django.db import InterfaceError, OperationalError
from django.http import Http404, JsonResponse
from django.utils.translation import gettext as _

from accounts.limits import LimitReached, disk
from games.rules.entries import Json
from games.rules.errors import RuleError
from games.tables.models import Table
from games.tables.refusals import Illegal, Refusal, Stale

logger = logging.getLogger(__name__)

CODES = {
    400: "malformed",
    401: "unauthorized",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    409: "conflict",
    413: "too_large",
    422: "invalid",
    429: "too_many",
    500: "server_error",
    503: "unavailable",
}
HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}


class Problem(NamedTuple):
    status: int
    message: str
    code: str = ""  # if it says more than the status
    retry_after: int = 0

    def to_json(self) -> Json:
        return {"error": {"code": self.code or CODES[self.status], "message": self.message}}

    def response(self) -> JsonResponse:
        wait = {"Retry-After": str(self.retry_after)} if self.retry_after else {}
        headers = HEADERS.get(self.status, {}) | wait
        return JsonResponse(self.to_json(), status=self.status, headers=headers)


def problem_of(error: BaseException) -> Problem:
    if disk.note_failure(error):
        return Problem(503, disk.full_message(), retry_after=disk.RETRY_SECONDS)
    match error:
        case Stale():
            return Problem(409, str(error), "stale")
        case Illegal():
            return Problem(422, str(error), "illegal")
        case Refusal():
            return Problem(error.status, str(error))
        case LimitReached():
            return Problem(429, str(error), retry_after=error.retry_after)
        case RuleError():
            return Problem(422, _(error.template) % error.blanks)
        case ValidationError():
            return Problem(422, error.messages[0])
        case ninja.errors.ValidationError():
            return _invalid(error.errors[0])
        case pydantic.ValidationError():
            return _invalid(error.errors()[0])
        case ninja.errors.AuthenticationError():
            return Problem(401, _('Send a valid token, as "Authorization: Bearer TOKEN".'))
        case PermissionDenied():
            return Problem(403, _("This is not yours to do."))
        case Http404() | Table.DoesNotExist():
            return Problem(404, _("There is no such table, or it is not yours to see."))
        case RequestDataTooBig() | ninja.errors.HttpError(__cause__=RequestDataTooBig()):
            return Problem(413, _("This request is too large."))
        case SuspiciousOperation():
            return Problem(400, _("This request could not be read."))
        case ninja.errors.HttpError():
            return not_json()
        case OperationalError() | InterfaceError():
            return Problem(503, _("The database does not answer. Try again in a moment."))
    logger.error("A request to the API failed", exc_info=error)
    return Problem(500, _("Something went wrong on the server."))


def not_json() -> Problem:
    return Problem(400, _("This is not valid JSON."))


def _invalid(fault: Mapping[str, Any]) -> Problem:
    """Pydantic speaks English alone, so its kinds of fault are put in our own words."""
    path = [str(step) for step in fault["loc"] if step not in ("body", "query", "asked", "sent")]
    blanks = {"field": ".".join(path)[:40], **fault.get("ctx", {})}
    if not path:
        return Problem(422, _("Send a JSON object."))
    sentences = {
        "missing": _('"%(field)s" is missing.'),
        "extra_forbidden": _('There is no field named "%(field)s".'),
        "int_type": _('"%(field)s" must be a whole number.'),
        "int_parsing": _('"%(field)s" must be a whole number.'),
        "string_type": _('"%(field)s" must be a string.'),
        "bool_type": _('"%(field)s" must be true or false.'),
        "list_type": _('"%(field)s" must be a list.'),
        "dict_type": _('"%(field)s" must be a JSON object.'),
        "greater_than_equal": _('"%(field)s" must be at least %(ge)s.'),
        "less_than_equal": _('"%(field)s" must be at most %(le)s.'),
        "too_long": _('"%(field)s" lists too many: %(max_length)s at most.'),
    }
    return Problem(422, sentences.get(fault["type"], _('"%(field)s" is not valid.')) % blanks)
