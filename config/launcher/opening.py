"""`tablee open`. Nothing here needs Django to have started, since that may be what fails."""

import logging
import os
import sys
import time
from argparse import ArgumentParser
from contextlib import suppress
from urllib.parse import urlsplit

from django.db import DatabaseError, connections

from config.cli import set_up_django
from config.cli.terminal import translate as _
from config.launcher import running
from config.launcher.failures import explained
from config.launcher.log import LogFile
from config.launcher.screen import Tab, show_dialog
from games.rules.errors import gettext_noop

PURPOSE = gettext_noop("Serves the site unless it is already running, and opens the browser.")
SLOW_SECONDS = 4  # after which someone who has seen nothing happen is told to wait

logger = logging.getLogger(__name__)


def add_flags(parser: ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--recover", action="store_true", help=_("for an administrator’s forgotten password")
    )
    either.add_argument("--stop", action="store_true", help=_("stops the site"))
    parser.add_argument("--port", type=int, help=_("the port to keep from now on"))
    parser.add_argument("--data-dir", metavar="FOLDER", help=_("as TABLEE_DATA_DIR"))


def main(words: list[str], from_desktop: bool = False) -> None:
    if from_desktop:
        sys.stderr = LogFile()
    parser = ArgumentParser("tablee open", description=_(PURPOSE))
    add_flags(parser)
    flags = parser.parse_args(words)
    if flags.data_dir:
        os.environ["TABLEE_DATA_DIR"] = flags.data_dir
    run(flags.recover, flags.stop, flags.port, from_desktop)


def run(recover: bool, stop: bool, port: int | None, from_desktop: bool = False) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as `tablee` does
    tab = Tab()
    try:
        if stop:
            _say(_("Tablée has stopped.") if running.stop() else _("Tablée was not running."))
        else:
            _open(tab, recover, port, from_desktop)
    except Exception as error:
        failure = explained(error)
        print(failure, file=sys.stderr, flush=True)
        is_read = stop or (sys.stderr and sys.stderr.isatty())
        if not (is_read or tab.show_failure(*failure.args)) and from_desktop:
            show_dialog(f"{_('Tablée could not start')}\n\n{failure}")
        sys.exit(1)


def _open(tab: Tab, recover: bool, port: int | None, from_desktop: bool) -> None:
    slow_at = time.monotonic() + SLOW_SECONDS
    set_up_django()
    from config.launcher import ports

    def meanwhile() -> None:
        nonlocal slow_at
        if time.monotonic() > slow_at:
            slow_at = float("inf")
            if from_desktop:
                tab.show_starting()
            else:
                _say(_("Tablée is starting…"))

    if port is not None:
        ports.keep(port)
    address = running.ensure_running(meanwhile)
    ports.keep_if_first(urlsplit(address).port or 80)
    link = address + _path(recover)
    _say(_("Tablée is ready: %(link)s") % {"link": f"{address}/"})
    _say(_("It goes on once the browser is closed. To stop it, run: tablee open --stop"))
    # The link holds a token, and a desktop keeps its programs' output as a log.
    if not tab.show_site(link):
        message = _("No browser could be opened. Open this link in one: %(link)s") % {"link": link}
        (show_dialog if from_desktop else _say)(message)


def _path(recover: bool) -> str:
    from games.site.computer.launch import launch_path

    try:
        return launch_path(recover)
    except (OSError, DatabaseError):
        if recover:
            raise
        logger.exception("Opening the home page, for want of a one-use link.")
        return "/"
    finally:
        connections.close_all()


def _say(text: str) -> None:
    with suppress(OSError, UnicodeError):  # a desktop's output may lead nowhere
        print(text, flush=True)
