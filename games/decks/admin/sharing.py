"""Giving a collection to groups, on any page that makes or changes one."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import person_of
from accounts.models import Group, User
from games.decks.models import Collection, groups_to_give, is_editor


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


def asked_groups(request: HttpRequest) -> list[Any]:
    """Ids to tick for a new collection: the one that `?group=` names, or a leader's only one."""
    person = person_of(request)
    offered = list(groups_to_give(person).values_list("pk", flat=True))
    if request.GET.get("group") in offered:
        return [request.GET["group"]]
    return offered if len(offered) == 1 and not is_editor(person) else []
