"""The day that a deck of the week is for."""

from datetime import date

from django.utils.formats import date_format
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.languages import base_language


def for_day(day: date | None, today: date) -> str:
    """Nothing once it has passed: the deck stays, and nobody is told that they are late."""
    if not day or day < today:
        return ""
    if day == today:
        return _("For today")
    if (day - today).days < 7:
        return _("For %(day)s") % {"day": date_format(day, "l")}
    first = day.day == 1 and base_language(get_language()) == "fr"
    return _("For %(day)s") % {"day": date_format(day, r"l j\e\r F" if first else "l j F")}
