from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games.decks.models import Collection


def revise(request: HttpRequest, pk: int) -> HttpResponse:
    get_object_or_404(Collection.objects.visible_to(request.user), pk=pk)
    return redirect("collection", pk)
