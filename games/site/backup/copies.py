"""The copies of a SQLite database that are kept before it is migrated."""

from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from games.site.backup.atomic_files import atomic_write

COPIES_KEPT = 3


def copies_folder() -> Path:
    return Path(settings.DATA_DIR) / "before-upgrades"


def keep_copy() -> Path | None:
    """Named by the time and by how many migrations it has had. A new database needs none."""
    applied = len(MigrationRecorder(connection).applied_migrations())
    if connection.vendor != "sqlite" or not applied:
        return None
    copies_folder().mkdir(mode=0o700, exist_ok=True)
    # An upgrade that keeps failing stays at one state, of which the first and the last are kept.
    alike = _copies(applied)
    copy = copies_folder() / f"{timezone.now():%Y-%m-%d-%H%M%S}-at-{applied}.sqlite3"
    if copy in alike:
        return copy
    with atomic_write(copy) as temporary, connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(temporary)])  # which reads the write-ahead log too
    for repeat in alike[1:]:
        repeat.unlink()
    return copy


def drop_old_copies(latest: Path) -> None:
    """Only once an upgrade has succeeded."""
    earlier = [copy for copy in _copies() if copy != latest]
    for copy in earlier[: 1 - COPIES_KEPT]:
        copy.unlink()


def _copies(applied: int | str = "[0-9]*") -> list[Path]:
    return sorted(copies_folder().glob(f"????-??-??-??????-at-{applied}.sqlite3"))
