"""What any member does: founding, joining, visiting and leaving a group."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import on_shared_device
from accounts.allowances import guess
from accounts.forms import posted
from accounts.groups import actions
from accounts.groups.forms import GroupForm
from accounts.groups.pupils import former_pupils
from accounts.groups.rolls import in_order, mark_namesakes
from accounts.limits import WRONG_CODES
from accounts.models import Group, User
from accounts.views import guest_form, identify
from games.decks.models import Collection
from games.site.groups.access import for_members
from games.site.groups.refreshing import members_now, stamp_of, tables_now, unchanged
from games.tables.box import boxes
from games.tables.lobby import LIST_LENGTH, listing_of
from games.tables.models import Table
from games.tournaments.listings import coming_for


@require_safe
@never_cache
def groups(request: HttpRequest) -> HttpResponse:
    person, mine = request.user, Group.objects.visible_to(request.user)
    context = {
        "groups": mine,
        "out_of_reach": person.is_authenticated and person.memberships.count() > len(mine),
        "kept": bool(mine) and person.is_authenticated and person.is_sheltered(),
        "may_found": actions.may_found(request.user),
    }
    return render(request, "groups/groups.html", context)


@login_required
def new_group(request: HttpRequest) -> HttpResponse:
    if not (request.user.is_authenticated and actions.may_found(request.user)):
        raise PermissionDenied
    form = GroupForm(posted(request))
    if form.is_valid():
        try:
            return redirect(actions.create_group(request.user, **form.cleaned_data))
        except ValidationError as error:
            form.add_error(None, error)
    return render(request, "groups/new.html", {"form": form})


def join_group(request: HttpRequest, code: str) -> HttpResponse:
    """The code shows the group's name, and no member's until one has joined."""
    group = Group.objects.filter(code=code.upper()).first()
    guess(request, WRONG_CODES, right=bool(group))
    if not group:
        problem = _("No group has this code. Check its letters, and try again.")
        return render(request, "tables/code.html", {"code": code, "problem": problem}, status=404)
    if Group.objects.visible_to(request.user).contains(group):
        return redirect(group)
    guest = guest_form(request)
    try:
        actions.require_joinable(group, request.user)
        if request.method == "POST" and (person := identify(request, guest)):
            _require_own_session(request)
            actions.join_group(group, person, code.upper())
            return redirect(group)
    except ValidationError as error:
        return render(request, "tables/code.html", {"problem": error.messages[0]}, status=409)
    return render(request, "groups/join.html", {"group": group, "guest": guest})


def _require_own_session(request: HttpRequest) -> None:
    if on_shared_device(request):
        raise ValidationError(_("Log in with your card to do that."))


@require_safe
@for_members
def group(request: HttpRequest, group: Group, person: User) -> HttpResponse:
    tournaments = coming_for(person, group)
    stamp = stamp_of(members_now(group), tables_now(group), tournaments)
    if answer := unchanged(request, stamp):
        return answer
    tables = Table.objects.visible_to(person).filter(group=group).open().with_players()
    tables = tables.select_related("group").order_by("-created_at")
    leaders = set(group.memberships.filter(leads=True).values_list("person", flat=True))
    members = in_order(group.members_seen_by(person))
    mark_namesakes(members, classmates=True)
    context = {
        "group": group,
        "boxes": boxes().values(),
        "first_game": next(iter(boxes())),
        "stamp": stamp,
        "tables": [listing_of(table, person) for table in tables[:LIST_LENGTH]],
        "tournaments": tournaments,
        "collections": Collection.objects.visible_to(person).filter(group=group),
        "leaders": [member for member in members if member.pk in leaders],
        "members": [member for member in members if member.pk not in leaders],
        "leading": person.pk in leaders,
        "has_former": person.pk in leaders and former_pupils(person).exists(),
        "may_leave": not person.is_pupil and leaders != {person.pk},
    }
    return render(request, "groups/group.html", context)


@require_POST
@for_members
def leave_group(request: HttpRequest, group: Group, person: User) -> HttpResponse:
    try:
        actions.leave_group(group, person)
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return redirect(group)
    return redirect("groups")
