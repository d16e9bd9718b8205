"""`tablee backup`: the whole site in one file."""

import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.commands import TableeCommand
from games.site.backup.archive import summary_of
from games.site.backup.saving import back_up, no_site


class Command(TableeCommand):
    purpose = gettext_noop(
        "Writes the whole site to one file, secrets included. People may be playing."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help=_("a zip to write, or a folder to write a dated one in"))
        parser.add_argument("--replace", action="store_true", help=_("overwrite an earlier backup"))

    def handle(self, *args: Any, file: str, replace: bool, **options: Any) -> None:
        if file in ("", "-"):
            raise CommandError(_("Name a file or a folder to write the backup to."))
        path = Path(os.path.realpath(file))
        if file.endswith(("/", os.sep)) or os.path.isdir(path):  # noqa: PTH112 (it never raises)
            path /= f"tablee-{timezone.now():%Y-%m-%d-%H%M%S}.zip"
        manifest = back_up(path, replace=replace)
        self.stdout.write(str(path))
        self.stderr.write(summary_of(manifest), style_func=str)
        if not manifest.tables:
            self.stderr.write(no_site())
