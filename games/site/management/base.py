"""What Tablée's own commands have in common."""

from django.core.management.base import BaseCommand
from django.utils.translation import gettext


class TableeCommand(BaseCommand):
    requires_system_checks = []  # they are for developers, and slow a start
    purpose = ""  # marked with `gettext_noop`: argparse takes no lazy string

    @property
    def help(self) -> str:  # type: ignore[override]
        return gettext(self.purpose)
