"""Fetching and authorising, in one place. Somebody else's group is as good as missing."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from accounts.models import Group, User

Rest = ParamSpec("Rest")
GroupView = Callable[Concatenate[HttpRequest, Group, User, Rest], HttpResponse]


def for_members(view: GroupView[Rest]) -> Callable[..., HttpResponse]:
    """The view gets the group and the person asking, in place of the group's id."""

    @never_cache
    @wraps(view)
    def fetching(
        request: HttpRequest, group_id: str, *args: Rest.args, **kwargs: Rest.kwargs
    ) -> HttpResponse:
        group = get_object_or_404(Group.objects.visible_to(request.user), pk=group_id)
        assert request.user.is_authenticated
        return view(request, group, request.user, *args, **kwargs)

    return fetching


def for_leaders(view: GroupView[Rest]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def checking(
        request: HttpRequest, group: Group, person: User, /, *args: Rest.args, **kwargs: Rest.kwargs
    ) -> HttpResponse:
        if not Group.objects.led_by(person).contains(group):
            raise PermissionDenied
        return view(request, group, person, *args, **kwargs)

    return for_members(checking)
