"""Fetching and authorising, in one place. Somebody else's group is as good as missing."""

from functools import wraps

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from accounts.access import View
from accounts.models import Group, User


def for_members(view: View) -> View:
    """The view gets the group and the person asking, in place of the group's id."""

    @never_cache
    @wraps(view)
    def fetching(request: HttpRequest, group_id: str, **path: str) -> HttpResponseBase:
        group = get_object_or_404(Group.objects.visible_to(request.user), pk=group_id)
        assert request.user.is_authenticated
        return view(request, group, request.user, **path)

    return fetching


def for_leaders(view: View) -> View:
    @wraps(view)
    def checking(request: HttpRequest, group: Group, person: User, **path: str) -> HttpResponseBase:
        if not Group.objects.led_by(person).contains(group):
            raise PermissionDenied
        return view(request, group, person, **path)

    return for_members(checking)
