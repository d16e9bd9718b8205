"""The codes that people read out and type, to join a table, a tournament or a group."""

from typing import Protocol

from django.db import IntegrityError, transaction
from django.utils.crypto import get_random_string

# No vowel, so that a code spells no word, and no digit, so that one keyboard types it all.
CODE_LETTERS = "BCDFGHJKLMNPRSTVXZ"


def random_code(length: int) -> str:
    return get_random_string(length, CODE_LETTERS)


class Coded(Protocol):
    code: str

    def save(self, *, force_insert: bool) -> None: ...


def save_with_free_code(row: Coded, length: int, tries: int = 10) -> None:
    """Saves a new row under its code, or else a random one, and tries another while it is taken."""
    row.code = row.code or random_code(length)
    try:
        with transaction.atomic():
            row.save(force_insert=True)
    except IntegrityError:
        if not tries:
            raise
        row.code = ""
        save_with_free_code(row, length, tries - 1)
