"""The ways in that take no typing: a card's QR code, and tapping a name. And teaming up."""

from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from accounts.cards import card_token
from accounts.forms import LoginForm
from accounts.groups import devices, teams
from accounts.groups.rolls import in_order
from accounts.models import Group, User
from accounts.views import own_page, sign_in


@never_cache
def card(request: HttpRequest, handle: str, token: str) -> HttpResponse:
    """It asks first, or a mere link would change who is logged in."""
    holders = User.objects.filter(is_active=True, is_staff=False).exclude(card_salt="")
    pupil = holders.filter(handle=handle).first()
    if not (pupil and constant_time_compare(token, card_token(pupil.card_salt))):
        return render(request, "groups/old_card.html", status=404)
    if request.method == "POST":
        sign_in(request, pupil)
        return redirect("home")
    return render(request, "groups/card_login.html", {"pupil": pupil})


@never_cache
def set_up_device(request: HttpRequest, token: str) -> HttpResponse:
    if not (group := devices.group_of_link(token)):
        return render(request, "groups/old_device_link.html", status=404)
    if request.method == "POST":
        return hand_over_device(request, group)
    return render(request, "groups/device_link.html", {"group": group})


def hand_over_device(request: HttpRequest, group: Group) -> HttpResponse:
    """Whoever was logged in is logged out: it is most often the leader."""
    logout(request)
    response = redirect("switch_players")
    devices.set_up(request, response, group)
    return response


@never_cache
def switch_players(request: HttpRequest) -> HttpResponse:
    if not (device := devices.device_of(request)):
        return render(request, "groups/no_device.html", status=403)
    handles, errors = request.POST.getlist("players"), []
    if request.method == "POST":
        try:
            teams.tap_in(request, device, handles)
            return redirect(own_page(request.GET.get("next", "")) or "home")
        except ValidationError as error:
            errors = error.messages
    people = in_order(devices.names_to_tap(device.group))
    context = {"group": device.group, "people": people, "chosen": handles, "errors": errors}
    return render(request, "groups/switch.html", context)


@login_required
@never_cache
def team(request: HttpRequest) -> HttpResponse:
    """On any device, a teammate comes in with their own password."""
    if "alone" in request.POST:
        teams.set_teammates(request, [])
        return redirect("team")
    form = LoginForm(request, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            teams.add_teammate(request, form.get_user())
            return redirect("team")
        except ValidationError as error:
            form.add_error(None, error)
    room = 1 + len(teams.teammates_of(request)) < teams.MAX_TEAM
    return render(request, "groups/team.html", {"form": form, "room": room})
