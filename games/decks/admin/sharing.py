"""Giving a collection to groups, and taking it back."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from accounts.admin.base import person_of
from accounts.models import Group, User
from games.decks.actions import editing
from games.decks.actions.history import record
from games.decks.models import Collection, groups_to_give, is_editor
from games.decks.quotas import quota_each, usage_of


class GroupsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    """The groups that this person may choose, and those that the collection has already."""

    widget = forms.CheckboxSelectMultiple

    def __init__(self, person: User, collection: Collection | None = None) -> None:
        groups = groups_to_give(person)
        if collection:
            groups |= Group.objects.filter(pk__in=collection.groups.values("pk"))
        super().__init__(
            groups,
            label=_("Groups"),
            required=False,
            help_text=_("Their members can browse, play and print it."),
            error_messages={"invalid_choice": _("Choose among the groups that you lead.")},
        )
        self.widget.template_name = "admin/decks/_groups.html"


def leaders_context(person: User) -> dict[str, Any]:
    """For admin/decks/_leader.html."""
    editable = Collection.objects.editable_by(person)
    frozen = person.collections.exclude(pk__in=editable.values("pk"))
    return {"frozen": frozen, "used": usage_of(person), "quota": quota_each()}


@require_POST
def take_back(request: HttpRequest, pk: int) -> HttpResponse:
    person = person_of(request)
    collection = get_object_or_404(person.collections, pk=pk, public=False)
    editing.take_back(collection, person)
    record(person, [collection], gettext_noop("Taken back from a group."))
    return redirect("admin:decks_collection_change", pk)


def asked_groups(request: HttpRequest) -> list[Any]:
    """Ids to tick for a new collection: the one that `?group=` names, or a leader's only one."""
    person = person_of(request)
    offered = list(groups_to_give(person).values_list("pk", flat=True))
    if request.GET.get("group") in offered:
        return [request.GET["group"]]
    return offered if len(offered) == 1 and not is_editor(person) else []
