"""The process in which the launcher serves the site. It has no terminal.

If it cannot start, its standard output says why, as the JSON of a `Failure`'s paragraphs.
"""

import json
import logging
import os
import sys
from contextlib import redirect_stdout, suppress
from io import StringIO

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from config.cli import set_up_django
from config.cli.terminal import translate as _
from config.launcher.failures import Failure, explained
from config.launcher.log import LogFile

logger = logging.getLogger("config.launcher")


def main() -> None:
    sys.stderr = LogFile()
    try:
        set_up_django()
        _check_site()
        with redirect_stdout(StringIO()):  # the welcome holds a token, and nobody to read it
            _serve()
    except Exception as error:
        failure = explained(error)
        logger.error("Could not serve: %s", failure.args[0], exc_info=failure is not error)
        with suppress(OSError):  # the launcher may have left long ago
            print(json.dumps(failure.args), flush=True)
        os._exit(1)  # workers' threads may have begun


def _check_site() -> None:
    from django.db.migrations.recorder import MigrationRecorder

    from games.site.backup.schema import Schema

    if settings.REDIS_URL:
        raise Failure(
            _("With REDIS_URL, a site has several processes, which the launcher cannot start."),
            _("Remove that environment variable, or start the site with: tablee cluster"),
        )
    if Schema(MigrationRecorder(connection).applied_migrations()).unknown:
        raise Failure(
            _("This site was last opened by a later release of Tablée than this one."),
            _("Install the latest release, and open Tablée again. Nothing has been changed."),
        )


def _serve() -> None:
    from config.launcher import ports

    for port in ports.free_ports():
        try:
            call_command("serve", port=port)
        except CommandError as error:
            # Another program may have taken the port since it was checked.
            if not (port and ports.was_taken(error)):
                raise


if __name__ == "__main__":
    main()
