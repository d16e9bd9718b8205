"""The `tablee` command."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import DatabaseError
from django.utils import translation

from accounts.languages import supported_language
from config.cli.terminal import replace_what_cannot_be_shown, terminal_language
from config.cli.terminal import translate as _
from config.cli.usage import release, usage
from config.folders import data_folder

# Django's own commands that would fail on a data folder that is still empty.
NEED_TABLES = {"changepassword", "clearsessions", "createsuperuser", "dumpdata", "loaddata"}


def main() -> None:
    # The bots' arrays are small: a thread for each core would only spin, and hold memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    replace_what_cannot_be_shown()
    try:
        if sys.argv[1:2] == ["open"]:  # it sets Django up itself, to show a failure of that too
            from config.launcher import opening

            opening.main(sys.argv[2:])
        else:
            _set_up()
            _run(sys.argv[1:])
    except CommandError as error:  # of `prepare_site`, outside any command
        sys.exit(str(error))
    except DatabaseError as error:
        sys.exit(_("The database cannot be used: %(cause)s") % {"cause": error})
    except ImproperlyConfigured as error:
        sys.exit(_("The settings cannot be used: %(cause)s") % {"cause": _(str(error))})
    except BrokenPipeError:
        os._exit(1)  # the reader has gone, and a last flush would only complain again
    except KeyboardInterrupt:
        sys.exit(130)


def set_up_django() -> None:
    django.setup()
    translation.activate(supported_language(terminal_language()) or "en")


def _set_up() -> None:
    try:
        set_up_django()
    except OSError as error:
        message = _("The data folder %(folder)s cannot be used: %(cause)s. Set TABLEE_DATA_DIR.")
        sys.exit(message % {"folder": data_folder(), "cause": error.strerror})


def _run(words: list[str]) -> None:
    if words in ([], ["--help"], ["-h"]) and "DJANGO_AUTO_COMPLETE" not in os.environ:
        print(usage())
    elif words == ["--version"]:
        print(f"{release()}, Django {django.get_version()}")
    else:
        if NEED_TABLES.intersection(words[:1]):
            from games.site.actions import prepare_site

            prepare_site()
        execute_from_command_line(sys.argv)
