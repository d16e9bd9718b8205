"""The look of the admin panel, as django-unfold wants it said."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _


def _shades(colours: str) -> dict[str, str]:
    weights = ["50", *map(str, range(100, 1000, 100)), "950"]
    return {weight: f"#{colour}" for weight, colour in zip(weights, colours.split(), strict=True)}


def _link(title: Any, icon: str, route: str, anyone: bool = True) -> dict[str, Any]:
    def permission(request: HttpRequest) -> bool:
        return anyone or getattr(request.user, "is_superuser", False)

    return {"title": title, "icon": icon, "link": reverse_lazy(route), "permission": permission}


UNFOLD = {
    "SITE_TITLE": _("Tablée administration"),
    "SITE_HEADER": "Tablée",
    "SITE_SUBHEADER": _("Administration"),
    "SITE_ICON": "/static/img/logo.svg",
    "SITE_FAVICONS": [{"rel": "icon", "href": "/static/img/logo.svg"}],
    "THEME": "light",
    "BORDER_RADIUS": "10px",
    "SHOW_LANGUAGES": True,
    "SHOW_VIEW_ON_SITE": False,
    "STYLES": ["/static/css/panel.css"],
    # Paper and felt, as in static/css/tokens.css.
    "COLORS": {
        "base": _shades(
            "fbf6ec f6ecd9 e9dabd d8c39c 8f7a62 7a6650 6b5744 54422f 40301f 33251a 1f150d"
        ),
        "primary": _shades(
            "eef7f2 d7eee2 b0dcc6 7fc2a3 4ea07e 2a7a5e 1d5c47 184e3c 134233 0f3529 08201a"
        ),
    },
    "SIDEBAR": {
        "navigation": [
            {
                "items": [
                    _link(_("Collections"), "style", "admin:decks_collection_changelist"),
                    _link(_("Families"), "diversity_3", "admin:decks_family_changelist"),
                    _link(_("People"), "person", "admin:accounts_user_changelist", False),
                    _link(_("Groups"), "school", "admin:accounts_group_changelist", False),
                    _link(_("Tables"), "table_bar", "admin:tables_table_changelist", False),
                    _link(
                        _("Tournaments"), "trophy", "admin:tournaments_tournament_changelist", False
                    ),
                    _link(
                        _("Who can come in"),
                        "door_open",
                        "admin:accounts_siterules_changelist",
                        False,
                    ),
                ]
            },
            {
                "separator": True,
                "items": [
                    _link(_("Import a spreadsheet"), "upload_file", "admin:decks_import"),
                    {"title": _("Back to the games"), "icon": "home", "link": "/", "active": False},
                ],
            },
        ]
    },
}
