"""How commands refuse their input."""

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from games.rules.errors import RuleError


def check_within(option: str, value: int, allowed: range) -> None:
    if value not in allowed:
        message = _("%(option)s must be from %(least)d to %(most)d.")
        raise CommandError(message % {"option": option, "least": allowed[0], "most": allowed[-1]})


def in_words(error: RuleError) -> str:
    """For a refusal that names no seat or card."""
    return _(error.template) % error.blanks
