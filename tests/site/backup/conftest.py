import uuid
from contextlib import ExitStack

import pytest
from django.db import connection

from games.site.backup.replacing import connected


@pytest.fixture
def move_house(transactional_db, settings, tmp_path):
    """Turns to an empty data folder and an empty database, of the kind that the tests run on."""
    with ExitStack() as stack:

        def move():
            folder = settings.DATA_DIR = tmp_path / uuid.uuid4().hex
            settings.MEDIA_ROOT, settings.WORK_ROOT = folder / "pictures", folder / "work"
            folder.mkdir()
            (folder / "secret-key").write_text("the key that was here")
            if connection.vendor == "sqlite":
                stack.enter_context(connected(NAME=folder / "tablee.sqlite3"))
            else:
                connection.cursor().execute(f'CREATE DATABASE "{folder.name}"')
                stack.enter_context(connected(NAME=folder.name, OPTIONS={}))
            return folder

        yield move
