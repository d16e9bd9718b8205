"""A locked card's question, and its answer from a page that has no socket."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.limits import LimitReached
from games.learning.table.actions import Reply
from games.learning.table.replies import request_question, submit_answer
from games.tables.models import Table
from games.tables.storage.statements import find_table


@require_safe
@never_cache
def question(request: HttpRequest, table_id: str) -> HttpResponse:
    table = _visible_table(request, table_id)
    return _response(*request_question(table, request.user, request.GET.get("card", "")))


@require_POST
def answer(request: HttpRequest, table_id: str) -> HttpResponse:
    table = _visible_table(request, table_id)
    return _response(*submit_answer(table.id, request.user, request.POST))


def _visible_table(request: HttpRequest, table_id: str) -> Table:
    if table := find_table(request.user, table_id):
        return table
    raise Http404


def _response(html: str, reply: Reply) -> HttpResponse:
    refusal = reply.refusal
    wait = {"Retry-After": refusal.retry_after} if isinstance(refusal, LimitReached) else {}
    return HttpResponse(html, status=refusal.status if refusal else 200, headers=wait)
