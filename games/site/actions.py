from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.decks.actions.bundles import load_bundled_collections
from games.site.locks import startup_lock
from games.site.private_files import protect_data


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def prepare_site() -> None:
    """Brings a data folder, empty or from an earlier release, up to date."""
    protect_data(Path(settings.DATA_DIR))
    with startup_lock():
        if not is_migrated():
            # Our own, which first keeps a copy of a SQLite database.
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        load_bundled_collections()
