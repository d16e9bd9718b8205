"""The languages that a collection may be in: any that has a name, whatever the site's own."""

from collections.abc import Mapping
from functools import cache

from babel import Locale, UnknownLocaleError
from django.conf import settings
from django.utils.text import capfirst
from django.utils.translation import get_language

from accounts.languages import base_language
from games.decks.words import name_key

_NOT_LANGUAGES = {"root", "und", "zxx"}


def card_languages() -> Mapping[str, str]:
    """By code, names in the reader's language. The site's own languages come first."""
    return _card_languages(get_language(), tuple(settings.LANGUAGES))


def card_language_name(code: str) -> str:
    return card_languages().get(code, code)


@cache
def _card_languages(reader: str, own: tuple[tuple[str, str], ...]) -> Mapping[str, str]:
    try:
        names = Locale.parse(base_language(reader)).languages
    except UnknownLocaleError:
        names = Locale("en").languages
    english = Locale("en").languages
    codes = {code for code in map(str, english) if code.isalpha()} - _NOT_LANGUAGES
    others = [(code, capfirst(names.get(code, english[code]))) for code in codes - dict(own).keys()]
    first = [(code, capfirst(names.get(code, name))) for code, name in own]
    return dict(first + sorted(others, key=lambda language: (name_key(language[1]), language[0])))
