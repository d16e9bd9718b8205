"""Joining a group by its code, waiting to be admitted, and a leader's answer."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import on_shared_device
from accounts.groups import actions, joining
from accounts.groups.access import for_leaders
from accounts.limits import WRONG_CODES
from accounts.limits.rate_limits import guess
from accounts.models import Group, User
from accounts.views import guest_form, identify
from games.site.groups.polling import stamp_of, unchanged
from games.tables.views.joining import ask_code_again


def join_group(request: HttpRequest, code: str) -> HttpResponse:
    """The code shows the group's name, and no member's until one is in."""
    group = Group.objects.filter(code=code.upper()).first()
    guess(request, WRONG_CODES, right=bool(group))
    if not group:
        problem = _("No group has this code. Check its letters, and try again.")
        return ask_code_again(request, problem, 404, code=code)
    if Group.objects.visible_to(request.user).contains(group):
        return redirect(group)
    guest = guest_form(request)
    try:
        actions.require_joinable(group, request.user)
        if request.method == "POST" and (person := identify(request, guest)):
            if on_shared_device(request):
                raise ValidationError(_("Log in with your card to do that."))
            inside = actions.join_group(group, person, code.upper())
            return redirect(group) if inside else redirect("group_waiting", group.id)
    except ValidationError as error:
        return ask_code_again(request, error.messages[0], 409)
    context = {"group": group, "guest": guest, "asks": actions.must_ask(group, request.user)}
    return render(request, "groups/join.html", context)


@login_required
@never_cache
def waiting(request: HttpRequest, group_id: str) -> HttpResponse:
    """It has no code in its address, so that it outlasts a change of code."""
    assert request.user.is_authenticated
    # Read first, or an admission between the two queries would look like a request that is gone.
    own = request.user.join_requests.filter(group=group_id, offered_by=None)
    asked = own.select_related("group").first()
    if group := Group.objects.visible_to(request.user).filter(pk=group_id).first():
        return redirect(group)
    if not asked:
        return render(request, "groups/not_waiting.html", status=404)
    if request.method == "POST":
        joining.stop_asking(asked.group, request.user)
        return redirect("home")
    stamp = stamp_of(asked.declined)
    context = {"group": asked.group, "declined": asked.declined, "stamp": stamp}
    return unchanged(request, stamp) or render(request, "groups/waiting.html", context)


@require_POST
@for_leaders
def answer(request: HttpRequest, group: Group, leader: User) -> HttpResponse:
    """Each button holds the handles of those whom it was rendered for."""
    admitted, declined = (
        request.POST.get(name, "").split()[: actions.MAX_REQUESTS] for name in ("admit", "decline")
    )
    try:
        if admitted:
            joining.admit(group, leader, admitted)
        if declined:
            joining.decline(group, leader, declined)
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return redirect(group)
    if "from_code" in request.POST:  # on a phone, the list is below the code
        return redirect(reverse("group_code", args=[group.id], fragment="asking"))
    return redirect(group)
