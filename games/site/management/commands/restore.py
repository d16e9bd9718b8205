"""`tablee restore`: a site as a backup has it, on either database."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.commands import TableeCommand
from games.site.backup.archive import summary_of
from games.site.backup.restoring import restore


class Command(TableeCommand):
    purpose = gettext_noop(
        "Restores a backup, to SQLite or to PostgreSQL. The site must be stopped."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help=_("what tablee backup wrote"))
        parser.add_argument(
            "--replace", action="store_true", help=_("erase all that the site holds now")
        )

    def handle(self, *args: Any, file: str, replace: bool, **options: Any) -> None:
        manifest, altered = restore(Path(file), replace=replace)
        for column, count in sorted(altered.items()):
            message = _("Texts shortened or cleaned for PostgreSQL in %(column)s: %(count)d")
            self.stderr.write(message % {"column": column, "count": count})
        self.stdout.write(summary_of(manifest))
        self.stdout.write(_("The site is restored."))
