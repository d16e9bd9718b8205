"""`tablee serve`: everything that a site needs, from one command."""

import errno
import gc
import io
import os
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection, connections
from django.urls import reverse
from django.utils.translation import gettext as _
from filelock import FileLock

from accounts.actions import offer_administration
from config.one_process.worker import start_worker
from games.site.actions import prepare_site
from games.site.folder_lock import FolderInUse, hold_data_folder
from games.tables.actions.upkeep import allow_time_to_return
from games.tables.addresses import EVERY_ADDRESS, in_url, is_loopback, network_addresses

MAX_FRAME_BYTES = 16_384


class Command(BaseCommand):
    requires_system_checks = []

    @property
    def help(self) -> str:  # type: ignore[override]
        return _("Creates or migrates the database, loads the bundled decks and serves.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help=_("0.0.0.0 lets in the local network")
        )
        parser.add_argument("--port", type=int, default=8000, help=_("8000 by default"))

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        listener = listen(host, port)
        self.lock = hold_folder()
        settings.LISTEN_HOST = host
        if not is_loopback(host) and "TABLEE_ALLOWED_HOSTS" not in os.environ:
            # A laptop's names and addresses change with the wifi.
            settings.ALLOWED_HOSTS = ["*"]
        else:
            settings.ALLOWED_HOSTS += [in_url(host), *network_addresses(host)]

        prepare_site()
        if not settings.REDIS_URL:
            allow_time_to_return()
            start_worker()
        config = uvicorn.Config(
            "config.asgi:application",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            ws_max_size=MAX_FRAME_BYTES,
            timeout_graceful_shutdown=1,
        )
        config.load()
        self.welcome(host, listener.getsockname()[1])
        connections.close_all()
        gc.freeze()  # what is loaded by now stays: a collection need not walk it in mid-request
        sys.setswitchinterval(0.001)  # a thinking bot must not hold up a move's transaction
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
        # Every move is committed, so there is nothing to wait for; joining Celery takes seconds.
        sys.stderr.flush()
        os._exit(0)

    def welcome(self, host: str, port: int) -> None:
        # The same address whatever --host says, since a guest's cookie is tied to it.
        here = f"http://{'127.0.0.1' if host in EVERY_ADDRESS else in_url(host)}:{port}"
        lines = ["", _("Tablée is ready: %(link)s") % {"link": f"{here}/"}, ""]
        if is_loopback(host):
            lines += [
                _("Only this computer can play. To let phones in, start it with:"),
                "  make run HOST=0.0.0.0    (tablee serve --host 0.0.0.0)",
            ]
        elif links := [f"http://{address}:{port}/" for address in network_addresses(host)]:
            lines += [_("From a phone on the same network: %(link)s") % {"link": links[0]}]
            lines += [_("or: %(link)s") % {"link": link} for link in links[1:]]
            lines += [qr_code(links[0])]
        else:
            lines += [_("This computer is on no network, so no phone can reach it yet.")]
        if token := offer_administration():
            lines += [
                "",
                _("To create the administrator, open this link. It works once:"),
                f"  {here}{reverse('first_administrator', args=[token])}",
            ]
        lines += ["", _("Ctrl-C stops the server."), ""]
        encoding = sys.stdout.encoding or "ascii"
        self.stdout.write("\n".join(lines).encode(encoding, "replace").decode(encoding))
        self.stdout.flush()


def hold_folder() -> FileLock | None:
    """Only PostgreSQL and Redis together let several servers share a site."""
    if settings.REDIS_URL and connection.vendor == "postgresql":
        return None
    try:
        return hold_data_folder()
    except FolderInUse:
        message = _(
            "Tablée is already running on the data folder %(folder)s. Stop it first, or set "
            "TABLEE_DATA_DIR to another folder. Several servers can share a site only with both "
            "DATABASE_URL and REDIS_URL."
        )
        raise CommandError(message % {"folder": settings.DATA_DIR}) from None


def qr_code(link: str) -> str:
    drawing = io.StringIO()
    segno.make(link, micro=False).terminal(drawing, compact=True, border=2)
    return drawing.getvalue().rstrip("\n")


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(_("The port must be between 0 and 65535."))
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        blanks = {"host": host, "port": port, "other": port + 1, "cause": error}
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = _(
                "Port %(port)d is busy: Tablée may already be running. Stop the other program, "
                "or choose another port: make run PORT=%(other)d (tablee serve --port %(other)d)"
            )
        else:
            message = _("Cannot listen on %(host)s, port %(port)d: %(cause)s")
        raise CommandError(message % blanks) from None
    # asyncio turns Nagle's delay off only on sockets that it made; accepted ones inherit this.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
