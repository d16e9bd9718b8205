"""The `long_date` filter: « 1er mai 2027 », which no format of Django's can write."""

from datetime import date

from django import template
from django.utils.formats import date_format
from django.utils.translation import get_language

from accounts.languages import base_language

register = template.Library()


@register.filter(expects_localtime=True)
def long_date(day: date | None) -> str:
    if not day:
        return ""
    first = day.day == 1 and base_language(get_language()) == "fr"
    return date_format(day, r"j\e\r F Y" if first else "DATE_FORMAT")
