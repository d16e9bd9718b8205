"""How commands refuse a file that they cannot read."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.base import CommandError
from django.utils.translation import gettext as _


@contextmanager
def unless_unreadable(file: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = _("Cannot read %(file)s: %(cause)s")
        raise CommandError(message % {"file": file, "cause": error.strerror}) from None
