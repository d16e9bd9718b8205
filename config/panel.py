"""The admin panel's title and menu, as django-unfold wants them said."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _


def _link(title: Any, emoji: str, model: str, for_editors: bool = False) -> dict[str, Any]:
    def permission(request: HttpRequest) -> bool:
        return for_editors or getattr(request.user, "is_superuser", False)

    link = reverse_lazy(f"admin:{model}_changelist")
    return {"title": title, "icon": emoji, "link": link, "permission": permission}


_MENU = [
    _link(_("Collections"), "📚", "decks_collection", for_editors=True),
    _link(_("Families"), "🦁", "decks_family", for_editors=True),
    _link(_("People"), "🙂", "accounts_user"),
    _link(_("Groups"), "🏫", "accounts_group"),
    _link(_("Tables"), "🎲", "tables_table"),
    _link(_("Tournaments"), "🏁", "tournaments_tournament"),
    _link(_("Who can come in"), "🚪", "accounts_siterules"),
]

UNFOLD = {"SITE_TITLE": _("Administration"), "SIDEBAR": {"navigation": [{"items": _MENU}]}}
