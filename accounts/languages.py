"""Language codes, such as `fr` or `pt-br`. A stored one may be a language that the site lacks."""

from django import template
from django.conf import settings
from django.utils import translation

register = template.Library()


@register.simple_tag
def site_languages() -> list[tuple[str, str]]:
    """Codes and own names. Django's `get_available_languages` would translate the names."""
    return settings.LANGUAGES


def supported_language(code: str) -> str:
    """The site's nearest language to that one, or "" if it has none."""
    try:
        return translation.get_supported_language_variant(code)
    except LookupError:
        return ""


def base_language(code: str) -> str:
    """Without its region or script: `pt` for `pt-br`."""
    return code.partition("-")[0]
