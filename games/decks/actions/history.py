"""Django's change history, for changes that do not go through one of its forms."""

from collections.abc import Iterable

from django.contrib.admin.models import ADDITION, CHANGE, LogEntry
from django.db import models

from accounts.models import User


def record(editor: User, things: Iterable[models.Model], message: str, new: bool = False) -> None:
    """`message` is in English, and translated for whoever reads the history."""
    LogEntry.objects.log_actions(editor.pk, list(things), ADDITION if new else CHANGE, message)
