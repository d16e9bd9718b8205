"""Fetching and authorising, as the pages do."""

import re

from django.http import Http404

from accounts.models import User
from games.tables.models import Table
from games.tables.storage.statements import find_table


def visible_table(person: User, table_id: str) -> Table:
    """Someone else's private table is as good as missing."""
    if table := find_table(person, checked_id(table_id)):
        return table
    raise Http404


def checked_id(table_id: str) -> str:
    """PostgreSQL would not even look for some strings."""
    if not re.fullmatch(r"[\w-]{1,32}", table_id, re.ASCII):
        raise Http404
    return table_id
