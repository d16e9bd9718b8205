"""PostgreSQL, Redis, web processes, workers and a schedule, started and stopped together.

This alone needs Linux or macOS, hence the calls that mypy, which checks for Windows, must ignore.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import IO, Any

from config.workers.cluster.servers import Postgres, Redis, Server

TABLEE = [sys.executable, "-c", "from config.cli import main; main()"]
# Celery's command lines are those of docs/deployment.md and compose.yaml.
CELERY = [sys.executable, "-m", "celery", "-q", "-A", "config"]
BEAT = ["beat"]
# Bots and clocks have a worker to themselves, and so do rounds: neither waits for a PDF.
QUEUES = ("tables", "tournaments", "imports,prints")
STOP_SECONDS = 10
CONNECTIONS_EACH = 20  # the most that a process's pool opens
# Or PostgreSQL would log the rows and the statements of an error, which may hold a hand.
TERSE_LOG = ("-c", "log_min_error_statement=panic", "-c", "log_error_verbosity=terse")


def worker(queues: str) -> list[str]:
    return ["worker", "--pool=threads", f"--queues={queues}"]


class Stopped(Exception):
    """A signal has asked the cluster to stop."""


class Ended(Exception):
    """The process that this names has ended by itself."""


class Cluster(ExitStack):
    """Whatever it has started stops when its block ends, the servers after their clients."""

    def __init__(self, folder: Path, host: str, port: int) -> None:
        super().__init__()
        self.folder, self.host, self.port = folder, host, port
        self.variables = {"TABLEE_DATA_DIR": str(folder / "site")}
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self.stopping = False
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):  # type: ignore[attr-defined]
            signal.signal(number, self._note_stop)

    def _note_stop(self, *signal: Any) -> None:
        """Raising here could leave behind a process that was half started."""
        self.stopping = True

    def start(self, webs: int, serve_flags: list[str]) -> str:
        """Returns what `serve` has printed, once all of it is healthy."""
        connections = f"max_connections={CONNECTIONS_EACH * (webs + len(QUEUES) + 2)}"
        postgres = Postgres(self._postgres_folder(), options=[*TERSE_LOG, "-c", connections])
        self.variables["DATABASE_URL"] = self._start_server("PostgreSQL", postgres)
        self.variables["REDIS_URL"] = self._start_server("Redis", Redis(self.folder / "redis"))
        clients: list[subprocess.Popen[bytes]] = []
        flags = [f"--workers={webs}", *serve_flags]
        self.callback(_stop, clients)
        with tempfile.TemporaryFile() as welcome:
            clients += [self._spawn("serve", [*TABLEE, "serve", *flags], welcome)]
            for queues in QUEUES:
                command = [*CELERY, *worker(queues), f"--hostname={queues}"]
                clients += [self._spawn(f"celery worker --queues={queues}", command)]
            self.wait_until(lambda: self._answers("/healthz"))  # a sweep needs its tables
            clients += [self._spawn("celery beat", [*CELERY, *BEAT])]
            self.wait_until(lambda: self._answers("/healthz?all"))
            welcome.seek(0)
            return welcome.read().decode(sys.stdout.encoding or "utf-8", "replace")

    def wait_until(self, condition: Callable[[], bool]) -> None:
        while True:
            if self.stopping:
                raise Stopped
            for name, process in self.processes.items():
                if process.poll() is not None:
                    raise Ended(name)
            if condition():
                return
            time.sleep(0.2)

    def _postgres_folder(self) -> Path:
        folder = self.folder / "postgres"
        if os.geteuid() == 0 and not folder.exists():  # type: ignore[attr-defined]
            # PostgreSQL then runs as `postgres`, who cannot enter root's data folder.
            folder.unlink(missing_ok=True)
            folder.symlink_to(tempfile.mkdtemp(prefix="tablee-postgres-", dir="/var/lib"))
        return folder.resolve()

    def _start_server(self, name: str, server: Server) -> str:
        self.wait_until(lambda: True)
        self.enter_context(server)
        assert server.process
        self.processes[name] = server.process
        return server.url

    def _spawn(
        self, name: str, command: list[str], output: IO[bytes] | None = None
    ) -> subprocess.Popen[bytes]:
        quietly = {"PYTHONWARNINGS": "ignore:You're running the worker with superuser privileges"}
        self.processes[name] = subprocess.Popen(
            command,
            env=quietly | os.environ | self.variables | {"TABLEE_IN_CLUSTER": "true"},
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=output or sys.stderr,
            start_new_session=True,  # Ctrl-C is for this process, which stops them in order
        )
        return self.processes[name]

    def _answers(self, path: str) -> bool:
        connection = HTTPConnection(self.host, self.port, timeout=3)
        with closing(connection), suppress(OSError, HTTPException):
            connection.request("GET", path)
            answer = connection.getresponse()
            # Waiting makes no room on the disk, and `serve` has said that it lacks some.
            return answer.status == 200 or answer.read().strip() in (b"disk", b"disk:low")
        return False


def _stop(processes: list[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.terminate()
    give_up = time.monotonic() + STOP_SECONDS
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(0, give_up - time.monotonic()))
        with suppress(ProcessLookupError, PermissionError):
            # With a typesetter, or a job that goes on.
            os.killpg(process.pid, signal.SIGKILL)  # type: ignore[attr-defined]
        process.wait()
