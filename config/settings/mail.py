"""The settings of e-mail, each checked so that a mistake gets one clear message."""

from email.utils import parseaddr
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from games.rules.errors import gettext_noop


def mail_server(url: str) -> dict[str, Any]:
    try:
        server: dict[str, Any] = environ.Env.email_url_config(url)
        if url.startswith("smtp"):
            server["EMAIL_PORT"] = server["EMAIL_PORT"] or _usual_port(server)
            if not server["EMAIL_HOST"]:
                raise ValueError
    except (ImproperlyConfigured, ValueError):
        raise ImproperlyConfigured(  # without the URL itself, which holds a password
            gettext_noop(
                "EMAIL_URL must start with smtp://, smtp+tls:// or smtp+ssl://, and name a server. "
                "Special characters in its password must be percent-encoded."
            )
        ) from None
    return server


def _usual_port(server: dict[str, Any]) -> int:
    return 465 if server.get("EMAIL_USE_SSL") else 587 if server.get("EMAIL_USE_TLS") else 25


def sender(chosen: str, login: str) -> str:
    """Most mail servers send only from the address that logged in."""
    if chosen and ("@" not in parseaddr(chosen)[1] or not chosen.isprintable()):
        raise ImproperlyConfigured(gettext_noop("TABLEE_EMAIL_FROM must be an e-mail address"))
    return chosen or f"Tablée <{login if '@' in login else 'tablee@localhost'}>"
