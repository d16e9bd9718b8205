"""Coming in by a login card's QR code, setting a device up, and teaming up."""

from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from accounts.forms import LoginForm, posted
from accounts.groups import devices, teams
from accounts.groups.login_cards import card_token
from accounts.limits import INVITATIONS, scaled
from accounts.limits.rate_limits import require
from accounts.models import Group, User
from accounts.views import sign_in


@never_cache
def card_login(request: HttpRequest, handle: str, token: str) -> HttpResponse:
    """It asks first, or a mere link would change who is logged in."""
    pupil = User.objects.exclude(card_salt="").filter(handle=handle, is_active=True).first()
    if not (pupil and constant_time_compare(token, card_token(pupil.card_salt))):
        return render(request, "groups/old_login_card.html", status=404)
    if request.method == "POST":
        sign_in(request, pupil)
        return redirect("home")
    return render(request, "groups/card_login.html", {"pupil": pupil})


@never_cache
def set_up_device(request: HttpRequest, token: str) -> HttpResponse:
    if not (link := devices.read_link(token)):
        return render(request, "groups/old_device_link.html", status=404)
    if request.method == "POST":
        return hand_over_device(request, *link)
    return render(request, "groups/device_link.html", {"group": link[0]})


def hand_over_device(request: HttpRequest, group: Group, leader: User) -> HttpResponse:
    """Whoever was logged in is logged out: it is most often the leader."""
    require(INVITATIONS, scaled(INVITATIONS.each), leader.handle)
    logout(request)
    response = redirect("switch_players")
    devices.set_up(request, response, group, leader)
    return response


@login_required
@never_cache
def team(request: HttpRequest) -> HttpResponse:
    """On any device, a teammate comes in with their own password."""
    if "alone" in request.POST:
        teams.set_teammates(request, [])
        return redirect("team")
    form = LoginForm(request, posted(request))
    if form.is_valid():
        try:
            teams.add_teammate(request, form.get_user())
            return redirect("team")
        except ValidationError as error:
            form.add_error(None, error)
    has_space = 1 + len(teams.teammates_of(request)) < teams.MAX_TEAM
    return render(request, "groups/team.html", {"form": form, "has_space": has_space})
