"""What the coach answers during a game and after it, and the pages of its lessons."""

import json

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.coach.lessons import LessonPage
from games.coach.review import moments_of, turning_points
from games.tables.game_app import TableInfo, game_apps
from games.tables.game_app.coach import Coach
from games.tables.models import Status, Table
from games.tables.pages.replays import steps_of
from games.tables.players import players_at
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
def luck(request: HttpRequest, table_id: str) -> HttpResponse:
    """Open to whoever may see the replay, for any seat, as the replay is."""
    table = visible_table(request, table_id)
    game_app = game_apps()[table.game]
    if table.status != Status.FINISHED:
        return render(request, "tables/replays/not_over.html", {"table": table}, status=403)
    own, players = table.seat_of(request.user), {str(p.number): p for p in players_at(table)}
    player = players.get(request.GET.get("seat", str(own.number if own else 0)))
    if not (player and game_app.coach and game_app.coach.tells_luck):
        raise Http404
    coach, steps = game_app.coach(TableInfo.of(table), player.number), steps_of(table)
    context = {
        "table": table,
        "game_app": game_app,
        "players": players.values(),
        "player": player,
        "going_on": own and Table.objects.of_match(table).under_way().last(),
        "luck": coach.luck(moments_of(player.number, steps)).render(),
        "points": turning_points(coach, steps),
    }
    return render(request, "coach/luck.html", context)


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
