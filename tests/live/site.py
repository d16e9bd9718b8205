"""The real `tablee serve`, in a process of its own."""

import json
import os
import re
import signal
import socket
import sqlite3
import ssl
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

import httpx

# CI points this at an installed wheel too.
TABLEE = (
    [os.environ["TABLEE_COMMAND"]]
    if "TABLEE_COMMAND" in os.environ
    else [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
)
# Or each client would read every root certificate, to speak plain HTTP.
_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition, seconds=30, every=0.05):
    """The first truthy value of `condition`. The limit only keeps a failure from hanging."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, f"Still waiting after {seconds} s"
        time.sleep(every)
    return value


@cache
def _migrated_database():
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder)
        site.run("clearsessions").check_returncode()  # which first prepares the site
        site.sql("PRAGMA wal_checkpoint(TRUNCATE)")
        return site.sqlite_file.read_bytes()


class Site:
    def __init__(self, folder, **environment):
        self.folder, self.port, self.process = Path(folder), free_port(), None
        self.url = f"http://127.0.0.1:{self.port}"
        self.sqlite_file = self.folder / "data/tablee.sqlite3"
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "TABLEE_DATA_DIR": str(self.folder / "data"),
            "LANGUAGE": "en",
            "PYTHONUTF8": "1",
            **environment,
        }

    def migrated(self):
        """Copies in a new site's database: migrating and loading decks is most of a first start."""
        self.sqlite_file.parent.mkdir(mode=0o700)
        self.sqlite_file.write_bytes(_migrated_database())
        return self

    def start(self, *flags):
        # A shell's background jobs ignore Ctrl-C, and the server would inherit that.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with (self.folder / "out").open("w") as out, (self.folder / "err").open("a") as err:
            self.process = subprocess.Popen(
                [*TABLEE, "serve", "--port", str(self.port), *flags],
                env=self.environment,
                cwd=self.folder,
                stdout=out,
                stderr=err,
            )
        with self.client() as client:
            eventually(lambda: self._healthy(client), 60, every=0.02)
        return self

    @contextmanager
    def serving(self):
        """Runs for the block, and must log no warning or error."""
        try:
            yield self.start()
        except Exception as error:
            error.add_note(self.errors)
            raise
        finally:
            self.kill()
        assert self.errors == "", self.errors

    def client(self, **options):
        return httpx.Client(base_url=self.url, trust_env=False, verify=_TLS, **options)

    def _healthy(self, client):
        assert self.process.poll() is None, self.errors
        with suppress(httpx.TransportError):
            return client.get("/healthz").status_code == 200

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def run(self, *arguments):
        return subprocess.run(
            [*TABLEE, *arguments],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            timeout=60,
        )

    @property
    def output(self):
        return (self.folder / "out").read_text(encoding="utf-8")

    @property
    def warnings_and_errors(self):
        return (self.folder / "err").read_text(encoding="utf-8")

    @property
    def errors(self):
        """Without the notes of an overload, which depend on the machine's speed."""
        notes = r".*The server (is overloaded|has caught up).*\n"
        return re.sub(notes, "", self.warnings_and_errors)

    def clear_errors(self):
        (self.folder / "err").write_text("")

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.sqlite_file, timeout=20)) as db, db:
            return db.execute(statement, values).fetchall()

    def log(self, table_id):
        rows = self.sql(
            "SELECT entry FROM tables_move WHERE table_id = ? ORDER BY number", table_id
        )
        return [json.loads(entry) for (entry,) in rows]
