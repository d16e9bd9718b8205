"""What every page of the admin panel shares."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.admin.hidden_fields import CheckedAdmin
from accounts.admin.history import ticks_of, wording
from accounts.admin.lists import Listing
from accounts.admin.merging import MergingAdmin
from accounts.models import User
from accounts.names import tidy_name

MAX_SEARCH_WORDS = 8


def person_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)  # the panel lets nobody else in
    return request.user


def is_administrator(request: HttpRequest) -> bool:
    return bool(request.user.is_active and getattr(request.user, "is_superuser", False))


def panel_page(request: HttpRequest, template: str, **context: Any) -> TemplateResponse:
    return TemplateResponse(request, template, admin.site.each_context(request) | context)


class TidyField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "")


class PanelAdmin(CheckedAdmin, MergingAdmin):
    """A person's role decides what they may do, not Django's permissions."""

    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    name_field = ""  # which is tidied as it is on the site
    add_title: Any = ""  # of the page that makes one, and of the button that leads there
    warnings: dict[str, Any] = {}  # for each action that cannot be undone, which then asks twice

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[Listing]:
        return Listing

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        buttons = [
            (name, label, self.warnings.get(name))
            for _function, name, label in self.get_actions(request).values()
        ]
        return super().changelist_view(request, {"buttons": buttons, **(extra_context or {})})

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == self.name_field:
            kwargs["form_class"] = TidyField
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def has_access(self, request: HttpRequest) -> bool:
        return is_administrator(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_access(request)

    has_module_permission = has_add_permission = has_view_permission
    has_change_permission = has_delete_permission = has_view_permission

    def response_change(self, request: HttpRequest, obj: Any, *args: Any) -> HttpResponse:
        """Django's own message speaks of objects."""
        self.message_user(request, _("Saved: « %(name)s ».") % {"name": obj}, messages.SUCCESS)
        return redirect(self.after_saving(request, obj))

    def response_add(self, request: HttpRequest, obj: Any, *args: Any, **kwargs: Any) -> Any:
        return self.response_change(request, obj)

    def response_delete(self, request: HttpRequest, obj_display: str, obj_id: Any) -> HttpResponse:
        self.message_user(request, _("Deleted: « %(name)s ».") % {"name": obj_display})
        return redirect(self.list_url())

    def _get_obj_does_not_exist_redirect(self, request: HttpRequest, *args: Any) -> HttpResponse:
        """Django's own message speaks of ids, and it has no public hook for this."""
        self.message_user(request, _("This page does not exist, or is not yours."), messages.ERROR)
        return redirect(self.list_url())

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        actions: dict[str, Any] = super().get_actions(request)
        if deleting := actions.pop("delete_selected", None):  # last, and in plainer words
            actions["delete_selected"] = (*deleting[:2], _("Delete"))
        return actions

    def construct_change_message(self, request: HttpRequest, form: Any, *args: Any) -> Any:
        """Django notes that a box has changed, and not whether it was ticked or unticked."""
        changes: Any = super().construct_change_message(request, form, *args)
        for change in (each["changed"] for each in changes if "changed" in each):
            if "name" not in change and (ticks := ticks_of(form)):
                change["ticks"] = ticks
        return changes

    def history_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        page = super().history_view(request, *args, **kwargs)
        if isinstance(page, TemplateResponse) and page.context_data:
            entries = page.context_data["action_list"]
            page.context_data["lines"] = [(entry, wording(entry)) for entry in entries]
        return page

    def after_saving(self, request: HttpRequest, obj: Any) -> str:
        return self.list_url()

    def list_url(self) -> str:
        return reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        """« elephant » finds « Éléphant », on either database."""
        for word in re.findall(r"\w+", _bare(search_term[:200]))[:MAX_SEARCH_WORDS]:
            pattern, anywhere = _pattern(word), Q()
            for name in self.search_fields:
                found = self.model._default_manager.filter(**{f"{name}__regex": pattern})
                anywhere |= Q(pk__in=found.values("pk"))
            queryset = queryset.filter(anywhere)
        return queryset, False


def _bare(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.lower().replace("œ", "oe"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def _spellings() -> dict[str, str]:
    found: dict[str, str] = {}
    letters: Iterable[str] = map(chr, range(0x41, 0x530))  # Latin, Greek and Cyrillic
    for letter in filter(str.isalpha, letters):
        found[_bare(letter)] = found.get(_bare(letter), "") + letter
    return found


def _pattern(word: str) -> str:
    def either(match: re.Match[str]) -> str:
        letters = "".join(f"[{_spellings().get(letter, letter)}]" for letter in match[0])
        return f"(?:{letters}|[œŒ])" if match[0] == "oe" else letters

    return re.sub("oe|.", either, word)


class ReadOnlyAdmin(PanelAdmin):
    """For what changes only through its own actions. A thing's page shows the list's columns."""

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.list_display

    get_fields = get_readonly_fields

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_add_permission = has_delete_permission = has_change_permission
