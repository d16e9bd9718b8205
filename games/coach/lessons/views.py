from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.coach.lessons.pages import LessonPage
from games.tables.views.access import game_app_or_404


@require_safe
@never_cache
def lesson(request: HttpRequest, game: str, step: int = 0) -> HttpResponse:
    script = game_app_or_404(game).lesson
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
