"""A finished game's replay and record."""

import json

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.tables.models import Status, Table
from games.tables.pages.replays import Replay, Viewpoint, record_of, steps_of
from games.tables.views.access import visible_table


@require_safe
@never_cache
def replay(request: HttpRequest, table_id: str, step: int = 0) -> HttpResponse:
    table = visible_table(request, table_id)
    if table.status != Status.FINISHED:
        return _not_over(request, table)
    steps, choices = steps_of(table), _viewpoints_by_name(table)
    own = table.seat_of(request.user)
    viewpoint = request.GET.get("seat", str(own.number) if own else "all")
    if step >= len(steps) or viewpoint not in choices:
        raise Http404
    shown = Replay(table, steps, step, choices[viewpoint])
    context = {
        "table_id": table.id,
        "game_app": shown.game_app,
        "screen": shown.page(acted="acted" in request.GET).render(),
        "replay": shown,
        "going_on": own and Table.objects.of_match(table).under_way().last(),
        "viewpoint": viewpoint,
        "step": step,
        "previous": max(step - 1, 0),
        "next": min(step + 1, len(steps) - 1),
        "last": len(steps) - 1,
    }
    return render(request, "tables/replays/replay.html", context)


@require_safe
@never_cache
def record(request: HttpRequest, table_id: str) -> HttpResponse:
    table = visible_table(request, table_id)
    if table.status != Status.FINISHED:
        return _not_over(request, table)
    name = f"{table.game}-{table.result.finished_at:%Y-%m-%d}-{table.id[:6]}.json"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(json.dumps(record_of(table)) + "\n", "application/json", headers=headers)


def _not_over(request: HttpRequest, table: Table) -> HttpResponse:
    """Refuses a game that has not finished, since its log holds every secret card."""
    return render(request, "tables/replays/not_over.html", {"table": table}, status=403)


def _viewpoints_by_name(table: Table) -> dict[str, Viewpoint]:
    return {"all": "all", "none": None, **{str(seat): seat for seat in range(table.players)}}
