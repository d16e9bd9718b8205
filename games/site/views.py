from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.tables.box import boxes
from games.tables.lobby import lobby_page
from games.tables.models import Table
from games.tables.views.access import box_or_404


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    context = {"boxes": boxes().values(), "lobby": lobby_page(request.user).draw()}
    return render(request, "site/home.html", context)


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    return render(request, f"{game}/rules.html", {"box": box_or_404(game)})


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Table.objects.exists()
    except DatabaseError:
        return HttpResponse("database\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
