from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.coach.lessons.pages import LessonPage
from games.socartes import lesson as socartes
from games.soft_poker import lesson as soft_poker

LESSONS = {lesson.game: lesson for lesson in (socartes.LESSON, soft_poker.LESSON)}


@require_safe
@never_cache
def lesson(request: HttpRequest, game: str, step: int = 0) -> HttpResponse:
    if game not in LESSONS or step >= len(LESSONS[game].steps):
        raise Http404
    shown = LessonPage(LESSONS[game], step)
    context = {
        "game_app": shown.game_app,
        "step": shown.step,
        "next": shown.next,
        "screen": shown.page().render(),
    }
    return render(request, "coach/lessons/lesson.html", context)
