"""The settings that say where the site is reached, and through which proxies."""

import re
from dataclasses import dataclass
from functools import cache
from ipaddress import IPv4Network, IPv6Network, ip_network
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from games.rules.errors import gettext_noop


@dataclass(frozen=True, slots=True)
class PublicAddress:
    """As a browser writes it: in lower case and ASCII, without its scheme's usual port."""

    scheme: str
    name: str
    host: str  # with the port

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.host}"


def public_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        bare = url.rstrip("/") == f"{parts.scheme}://{parts.netloc}"
        usable = bare and parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        name = (parts.hostname or "").encode("idna").decode()
        usable = usable and bool(re.fullmatch(r"[\w.:-]+", name))
    except ValueError:
        usable = False
    if url and not usable:
        raise ImproperlyConfigured(
            gettext_noop("TABLEE_PUBLIC_URL must look like https://tablee.example.org")
        )
    return url.rstrip("/")


@cache
def public_address(url: str) -> PublicAddress:
    parts = urlsplit(url)
    name = (parts.hostname or "").encode("idna").decode()
    name = f"[{name}]" if ":" in name else name
    usual = parts.port in (None, 443 if parts.scheme == "https" else 80)
    return PublicAddress(parts.scheme, name, name if usual else f"{name}:{parts.port}")


@cache
def networks(addresses: tuple[str, ...]) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(address.strip(), strict=False) for address in addresses]
    except ValueError:
        raise ImproperlyConfigured(
            gettext_noop("TABLEE_TRUSTED_PROXIES must look like 127.0.0.1,10.0.0.0/8")
        ) from None
