"""What the coach answers during a game, and the pages of its lessons."""

import json

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.coach.lessons import LessonPage
from games.tables.game_app import TableInfo, game_apps
from games.tables.game_app.coach import Coach
from games.tables.models import Status, Table
from games.tables.storage.histories import history_of
from games.tables.views.access import offered_game_app, visible_table


@require_safe
@never_cache
def hint(request: HttpRequest, table_id: str) -> HttpResponse:
    table, coach = _coach_or_403(request, table_id, "hints")
    if table.to_move != coach.seat:  # the legal moves would be another seat's
        return HttpResponse(status=409)
    given = coach.hint(history_of(table).game.legal())
    context = {"hint": given, "move": json.dumps(given.move.to_json())}
    return render(request, "coach/_hint.html", context)


@require_safe
@never_cache
def notebook(request: HttpRequest, table_id: str) -> HttpResponse:
    if part := _coach_or_403(request, table_id, "notebook")[1].notebook():
        return HttpResponse(part.render())
    raise Http404


@require_safe
@never_cache
def lesson(request: HttpRequest, game: str, step: int = 0) -> HttpResponse:
    script = offered_game_app(request, game).lesson
    if not script or step >= len(script.steps):
        raise Http404
    shown = LessonPage(script, step)
    context = {
        "game_app": shown.game_app,
        "step": shown.step,
        "next": shown.next,
        "screen": shown.page().render(),
    }
    return render(request, "coach/lessons/lesson.html", context)


def _coach_or_403(request: HttpRequest, table_id: str, aid: str) -> tuple[Table, Coach]:
    """Of the seat whose cards this person's page shows, if that seat was given the aid."""
    table = visible_table(request, table_id)
    if not (make_coach := game_apps()[table.game].coach):
        raise Http404
    seat = table.seat_on_show(request.user)
    in_play = table.status == Status.PLAYING and not table.interlude
    if not (table.practice and in_play and seat and getattr(seat, aid)):
        raise PermissionDenied
    coach = make_coach(TableInfo.of(table), seat.number)
    if coach.quiz:
        coach.quiz.read_answers(table)
    for event in history_of(table).seen_by(seat.number):
        coach.see(event)
    return table, coach
