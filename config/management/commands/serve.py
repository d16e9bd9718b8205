"""`tablee serve`: everything that a site needs, from one command."""

import errno
import io
import logging
import os
import socket
import sys
from argparse import ArgumentParser
from typing import Any

import segno
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandError
from django.db import connection, connections
from django.urls import reverse
from django.utils.translation import gettext as _
from filelock import BaseFileLock

from accounts.actions import offer_administration
from config import mail
from config.cluster.turns import own_turn
from config.one_process.worker import start_worker
from config.serving import MAX_FRAME_BYTES as MAX_FRAME_BYTES
from config.serving import WebServer
from config.terminal import can_show
from games.site.actions import prepare_site
from games.site.folder_lock import FolderInUse, hold_data_folder
from games.tables.actions.upkeep import allow_time_to_return
from games.tables.addresses import (
    EVERY_ADDRESS,
    commands_to_let_phones_in,
    in_url,
    is_loopback,
    network_addresses,
)

MAX_WORKERS = 64

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    requires_system_checks = []

    @property
    def help(self) -> str:  # type: ignore[override]
        return _("Creates or migrates the database, loads the bundled decks and serves.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_flags(parser, workers=1)

    def handle(
        self,
        *args: Any,
        host: str,
        port: int,
        workers: int = 1,
        public_url: str = "",
        **options: Any,
    ) -> None:
        check_count(workers)
        if workers > 1 and not can_be_shared():
            raise CommandError(_("Several web processes need both DATABASE_URL and REDIS_URL."))
        server = WebServer(host, checked_public_url(public_url), workers)
        listener = listen(host, port)
        port = listener.getsockname()[1]
        self.lock = None if can_be_shared() else hold_folder()
        server.open_doors()
        services = connection.display_name, "Redis" if settings.REDIS_URL else "its own workers"
        logger.info("Starting on %s:%d, with %s and %s.", in_url(host), port, *services)

        with own_turn():
            prepare_site()
            token = offer_administration()
        if not settings.REDIS_URL:
            allow_time_to_return()
            start_worker()
        if workers == 1:
            server.load()
        self.welcome(host, port, token)
        connections.close_all()
        server.run(listener)
        logger.info("Stopped.")
        # Every move is committed, so there is nothing to wait for; joining Celery takes seconds.
        sys.stderr.flush()
        os._exit(0)

    def welcome(self, host: str, port: int, token: str | None = None) -> None:
        token = token or offer_administration()
        # The same address whatever --host says, since a guest's cookie is tied to it.
        here = f"http://{'127.0.0.1' if host in EVERY_ADDRESS else in_url(host)}:{port}"
        home = settings.PUBLIC_URL if settings.HTTPS_ONLY else here
        lines = ["", _("Tablée is ready: %(link)s") % {"link": f"{home}/"}]
        if not settings.HTTPS_ONLY:
            lines += ["", *other_ways_in(host, port)]
        if token and settings.HTTPS_ONLY:
            # Such a server's output is kept as a log, which is no place for that link.
            lines += ["", _("To create the administrator, run:"), "  tablee createsuperuser"]
        elif token:
            path = reverse("first_administrator", args=[token])
            lines += ["", _("To create the administrator, open this link. It works once:")]
            lines += [f"  {site}{path}" for site in (here, settings.PUBLIC_URL) if site]
        lines += ["", _("Ctrl-C stops the server."), ""]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def add_flags(parser: ArgumentParser, workers: int) -> None:
    parser.add_argument("--host", default="127.0.0.1", help=_("0.0.0.0 lets in the local network"))
    parser.add_argument("--port", type=int, default=8000, help=_("8000 by default"))
    parser.add_argument(
        "--public-url", default="", metavar="URL", help=_("the address of a proxy or a tunnel")
    )
    parser.add_argument(
        "--workers", type=int, default=workers, metavar="N", help=_("how many web processes")
    )


def check_count(workers: int) -> None:
    if not 1 <= workers <= MAX_WORKERS:
        raise CommandError(_("--workers must be between 1 and %(most)d.") % {"most": MAX_WORKERS})


def checked_public_url(flag: str) -> str:
    try:
        url: str = mail.public_url(flag) or settings.PUBLIC_URL
    except ImproperlyConfigured:
        raise CommandError(_("--public-url must look like https://tablee.example.org")) from None
    if settings.HTTPS_ONLY and not url.startswith("https://"):
        raise CommandError(
            _("TABLEE_HTTPS_ONLY needs TABLEE_PUBLIC_URL or --public-url, starting with https://")
        )
    return url


def other_ways_in(host: str, port: int) -> list[str]:
    links = [f"http://{address}:{port}/" for address in network_addresses(host)]
    lines = [_("From a phone on the same network: %(link)s") % {"link": link} for link in links[:1]]
    lines += [_("or: %(link)s") % {"link": link} for link in links[1:]]
    if settings.PUBLIC_URL:
        links = [f"{settings.PUBLIC_URL}/"]
        lines += [_("Public address, given in invitations: %(link)s") % {"link": links[0]}]
    if links:
        drawing = qr_code(links[0])
        return [*lines, drawing] if can_show(drawing) else lines
    if is_loopback(host):
        return [
            _("Only this computer can play. To let phones in, start it with:"),
            "  {}    ({})".format(*commands_to_let_phones_in()),
        ]
    return [_("This computer is on no network, so no phone can reach it yet.")]


def can_be_shared() -> bool:
    return bool(settings.REDIS_URL) and connection.vendor == "postgresql"


def hold_folder() -> BaseFileLock:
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
