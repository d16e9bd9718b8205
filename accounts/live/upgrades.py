"""A page that was open during an upgrade loads again, since its scripts no longer fit."""

from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import QueryDict


def static_version() -> str:
    """It changes with any script or style. There is none while they are being edited."""
    return getattr(staticfiles_storage, "manifest_hash", "")


def is_outdated(query: QueryDict) -> bool:
    """For a socket or a poll, which has a stamp if it comes from a page that is already shown."""
    return "stamp" in query and query.get("static", "") != static_version()
