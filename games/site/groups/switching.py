"""Changing players on a group's device."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.groups import devices, teams
from accounts.groups.rolls import in_order, mark_namesakes
from accounts.models import User
from accounts.views import own_page
from games.tables.models import Presence, Seat, Status


@never_cache
def switch_players(request: HttpRequest) -> HttpResponse:
    if not (device := devices.device_of(request)):
        return render(request, "groups/no_device.html", status=403)
    people, handles, errors = in_order(devices.names_to_tap(device.group)), [], []
    if request.method == "POST":
        handles = request.POST.getlist("players")
        chosen = [person for person in people if person.handle in handles]
        try:
            _require_free(request, chosen)
            teams.tap_in(request, device, chosen)
            return redirect(own_page(request.GET.get("next", "")) or "home")
        except ValidationError as error:
            errors = error.messages
    mark_namesakes(people, classmates=True)
    context = {"group": device.group, "people": people, "chosen": handles, "errors": errors}
    return render(request, "groups/switch.html", context)


def _require_free(request: HttpRequest, people: Sequence[User]) -> None:
    """Tapping an opponent's name must not show their hand."""
    here = [request.user, *teams.teammates_of(request)]
    attended = Seat.objects.filter(table__status=Status.PLAYING, replaced=False, gone=False)
    attended = attended.exclude(presence=Presence.AWAY)
    for person in people:
        if person not in here and attended.filter(Q(user=person) | Q(teammates=person)).exists():
            message = _("%(name)s is playing a game just now. Try again in half a minute.")
            raise ValidationError(message % {"name": person.display_name})
