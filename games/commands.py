"""What Tablée's own commands have in common."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from games.rules.errors import RuleError


class TableeCommand(BaseCommand):
    requires_system_checks = []  # they are for developers, and slow a start
    purpose = ""  # marked with `gettext_noop`: argparse takes no lazy string

    @property
    def help(self) -> str:  # type: ignore[override]
        return _(self.purpose)


def unless_unreadable(file: str | Path) -> AbstractContextManager[None]:
    return _explaining_failure(_("Cannot read %(file)s: %(cause)s"), file)


def unless_unwritable(file: str | Path) -> AbstractContextManager[None]:
    return _explaining_failure(_("Cannot write %(file)s: %(cause)s"), file)


@contextmanager
def _explaining_failure(message: str, file: str | Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CommandError(message % {"file": file, "cause": error.strerror or error}) from None


def check_within(option: str, value: int, allowed: range) -> None:
    if value not in allowed:
        message = _("%(option)s must be from %(least)d to %(most)d.")
        raise CommandError(message % {"option": option, "least": allowed[0], "most": allowed[-1]})


def in_words(error: RuleError) -> str:
    """For a refusal that names no seat or card."""
    return _(error.template) % error.blanks
