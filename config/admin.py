"""The admin panel's title and menu."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

MENU = [
    ("decks", "collection", "📚", _("Collections")),
    ("decks", "family", "🦁", _("Families")),
    ("accounts", "user", "🙂", _("People")),
    ("accounts", "group", "🏫", _("Groups")),
    ("tables", "table", "🎲", _("Tables")),
    ("tournaments", "tournament", "🏁", _("Tournaments")),
    ("accounts", "siterules", "🚪", _("Who can come in")),
]


class AdminSite(admin.AdminSite):
    site_title = index_title = _("Administration")

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return super().each_context(request) | {
            "menu": list(self.menu(request)),
            "index": request.path == reverse("admin:index"),
        }

    def menu(self, request: HttpRequest) -> Iterator[dict[str, Any]]:
        for app, model, icon, title in MENU:
            if self.get_model_admin(apps.get_model(app, model)).has_module_permission(request):
                link = reverse(f"admin:{app}_{model}_changelist")
                active = request.path.startswith(link)
                yield {"link": link, "icon": icon, "title": title, "active": active}
