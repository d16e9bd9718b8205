"""The backup file: a zip of a manifest, the secret key, each table's rows and the pictures."""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.core.management import CommandError
from django.utils.translation import gettext as _

from games.commands import unless_unreadable
from games.decks.pictures import FILE_NAME

FORMAT = 1
MANIFEST = "tablee-backup.json"
SECRET_KEY = "secret-key"
# Nothing is ever unpacked under a name that the file chose, but for a picture's.
PICTURE = re.compile(f"pictures/({FILE_NAME})")
MEMBER = re.compile(rf"{MANIFEST}|{SECRET_KEY}|tables/\w+\.jsonl|{PICTURE.pattern}")
# What macOS and Windows add to a folder that is looked at, or zipped.
SYSTEM_FILES = re.compile(r"(^|/)(__MACOSX/|\._|(\.DS_Store|Thumbs\.db|desktop\.ini)$)")
MAX_PIECE_BYTES = 64 * 2**20  # of a row or a picture: far above any that a site can hold


@dataclass(frozen=True)
class TableEntry:
    columns: list[str]
    rows: int
    last_id: int  # that was ever given, so that a deleted row's is not given again


@dataclass(frozen=True)
class Manifest:
    made_at: str
    migrations: list[tuple[str, str]]
    tables: dict[str, TableEntry]
    pictures: int
    format: int = FORMAT


def rows_member(table: str) -> str:
    return f"tables/{table}.jsonl"


def damaged(cause: object) -> CommandError:
    return CommandError(_("This backup is damaged: %(cause)s") % {"cause": cause})


def newer() -> CommandError:
    return CommandError(_("This backup comes from a later release of Tablée. Upgrade first."))


@contextmanager
def unless_damaged(member: str) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise damaged(error) from None
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        raise damaged(member) from None


class Archive:
    """A backup being read, whose names and checksums have all been checked."""

    def __init__(self, zipped: ZipFile) -> None:
        self.zip, self.members = zipped, _members_of(zipped)
        with unless_damaged(MANIFEST):
            self.manifest = self._manifest()
            self.pictures = {m[1] for m in map(PICTURE.fullmatch, self.members) if m}
            self._check_members()
        with unless_damaged(SECRET_KEY):
            self.secret_key = self.read(SECRET_KEY).decode().strip()
        if not self.secret_key:
            raise damaged(SECRET_KEY)

    def read(self, name: str) -> bytes:
        with unless_damaged(name), self._open(name) as member:
            content = member.read(MAX_PIECE_BYTES)
            if member.read(1):
                raise damaged(name)
        return content

    def rows(self, table: str) -> Iterator[list[Any]]:
        entry, name, count = self.manifest.tables[table], rows_member(table), 0
        with unless_damaged(name), self._open(name) as member:
            while line := member.readline(MAX_PIECE_BYTES):
                row = json.loads(line.decode())
                if not isinstance(row, list) or len(row) != len(entry.columns):
                    raise damaged(name)
                count += 1
                yield row
        if count != entry.rows:
            raise damaged(name)

    def _open(self, name: str) -> IO[bytes]:
        if name not in self.members:
            raise damaged(name)
        return self.zip.open(self.members[name])

    def _manifest(self) -> Manifest:
        data = json.loads(self.read(MANIFEST))
        if data["format"] > FORMAT:  # before all else, which may have changed
            raise newer()
        return Manifest(
            made_at=datetime.fromisoformat(data["made_at"]).isoformat(),
            migrations=[(str(app), str(name)) for app, name in data["migrations"]],
            tables={
                name: TableEntry([*map(str, t["columns"])], int(t["rows"]), int(t["last_id"]))
                for name, t in data["tables"].items()
            },
            pictures=int(data["pictures"]),
        )

    def _check_members(self) -> None:
        for name, member in self.members.items():
            if not MEMBER.fullmatch(name):
                message = _("This file holds %(name)s, which has no place in a backup.")
                raise CommandError(message % {"name": repr(member.filename[:100])})
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.header_offset < 0:
                raise damaged(member.filename)
        if len(self.pictures) != self.manifest.pictures:
            raise damaged("pictures/")
        if faulty := self.zip.testzip():
            raise damaged(faulty)


def _members_of(zipped: ZipFile) -> dict[str, ZipInfo]:
    """By the names that `backup` gave. One that was unpacked and zipped again is in a folder."""
    members = {m.filename.replace("\\", "/"): m for m in zipped.infolist()}
    names = [name for name in members if not (SYSTEM_FILES.search(name) or name.endswith("/"))]
    manifests = [name for name in names if name.rpartition("/")[2] == MANIFEST]
    if not manifests:
        raise _foreign()
    folder = min(manifests, key=len).removesuffix(MANIFEST)
    return {name.removeprefix(folder): members[name] for name in names}


@contextmanager
def opened(path: Path) -> Iterator[Archive]:
    try:
        with unless_unreadable(path), path.open("rb") as file:
            beginning = file.read(16)
            zipped = ZipFile(path)
    except (BadZipFile, NotImplementedError, ValueError):
        if beginning.startswith(b"PK"):
            raise CommandError(_("This file is cut short or damaged. Copy it again.")) from None
        if beginning.startswith(b"SQLite format"):
            message = _("This is a SQLite database, not a backup. See docs/backups.md.")
            raise CommandError(message) from None
        raise _foreign() from None
    with zipped:
        yield Archive(zipped)


def _foreign() -> CommandError:
    return CommandError(_("This file is not a backup of Tablée."))


def summary_of(manifest: Manifest) -> str:
    rows = {name: table.rows for name, table in manifest.tables.items()}
    return _(
        "Backup of %(date)s. People: %(people)d. Tables: %(tables)d. Moves: %(moves)d. "
        "Pictures: %(pictures)d."
    ) % {
        "date": f"{manifest.made_at[:16].replace('T', ' ')} UTC",
        "people": rows.get("accounts_user", 0),
        "tables": rows.get("tables_table", 0),
        "moves": rows.get("tables_move", 0),
        "pictures": manifest.pictures,
    }
