"""`tablee migrate`: Django's, one process at a time, and after a copy of a SQLite database."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import DatabaseError
from django.utils import translation
from django.utils.translation import gettext as _

from games.site.backup.copies import copies_folder, drop_old_copies, keep_copy
from games.site.locks import startup_lock


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        self.language = translation.get_language()  # Django turns translations off meanwhile
        self.begun = False
        self.copy: Path | None = None
        with startup_lock():
            super().handle(*args, **options)
            if self.copy:
                drop_old_copies(self.copy)

    def migration_progress_callback(self, action: str, *args: Any, **options: Any) -> None:
        if not self.begun:  # only now is it sure that something will change
            self.begun = True
            with translation.override(self.language):
                self.keep_copy()
        super().migration_progress_callback(action, *args, **options)

    def keep_copy(self) -> None:
        try:
            self.copy = keep_copy()
        except (OSError, DatabaseError) as error:
            message = _(
                "The database was not upgraded, as no copy of it could be kept in %(folder)s: "
                "%(cause)s"
            )
            cause = getattr(error, "strerror", None) or error
            raise CommandError(message % {"folder": copies_folder(), "cause": cause}) from None
        if self.copy:
            message = _("Upgrading the database. A copy of it as it was is in %(file)s")
            self.stderr.write(message % {"file": self.copy}, style_func=str)
