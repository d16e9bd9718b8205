"""A locked card's question and its answer, for a page that has no socket, and a seat's recap."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.limits import LimitReached
from games.learning.table.actions import Reply, question_for
from games.learning.table.recaps import recap_of, seats_with_recaps
from games.learning.table.replies import request_question, submit_answer
from games.tables.models import Table
from games.tables.storage.statements import find_table


@require_safe
@never_cache
def question(request: HttpRequest, table_id: str) -> HttpResponse:
    ask = partial(question_for, _visible_table(request, table_id), request.user)
    return _response(*request_question(ask, request.GET.get("card")))


@require_POST
def answer(request: HttpRequest, table_id: str) -> HttpResponse:
    table = _visible_table(request, table_id)
    return _response(*submit_answer(table.id, request.user, request.POST))


@require_safe
@never_cache
def recap(request: HttpRequest, table_id: str, number: int) -> HttpResponse:
    table = _visible_table(request, table_id)
    for seat in seats_with_recaps(table, request.user):
        if seat.number == number:
            context = {"recap": recap_of(table, seat, request.user)}
            return render(request, "learning/recap/_recap_cards.html", context)
    raise Http404


def _visible_table(request: HttpRequest, table_id: str) -> Table:
    """As `visible_table`, by hand-written SQL, since answers come more often than moves."""
    if table := find_table(request.user, table_id):
        return table
    raise Http404


def _response(html: str, reply: Reply) -> HttpResponse:
    refusal = reply.refusal
    wait = {"Retry-After": refusal.retry_after} if isinstance(refusal, LimitReached) else {}
    return HttpResponse(html, status=refusal.status if refusal else 200, headers=wait)
