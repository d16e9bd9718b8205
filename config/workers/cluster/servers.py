"""A private PostgreSQL and Redis on loopback, from the programs that are installed."""

import os
import shutil
import signal
import socket
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

START_SECONDS = 60


class ServerError(Exception):
    """A server did not start. The message is the end of its log."""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


class Server(ABC):
    """It keeps its data and its log in `folder`, and may be stopped and started again."""

    stop_signal = signal.SIGTERM

    def __init__(self, folder: Path, port: int = 0, options: Sequence[str] = ()) -> None:
        self.folder, self.port, self.options = folder, port or free_port(), options
        self.user: str | None = None
        self.process: subprocess.Popen[bytes] | None = None

    def start(self) -> Self:
        self.folder.mkdir(parents=True, exist_ok=True)
        self.prepare()
        process = self.process = self._spawn(*self.command(), *self.options)
        give_up = time.monotonic() + START_SECONDS
        while not self.answers():
            if process.poll() is not None or time.monotonic() > give_up:
                self.kill()
                raise self._failure()
            time.sleep(0.05)
        return self

    def stop(self) -> None:
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait()

    def kill(self) -> None:
        """As a power cut would: all its processes, with no warning."""
        if self.process and self.process.poll() is None:
            parent = psutil.Process(self.process.pid)
            parent.suspend()  # so that it starts no other child
            children = parent.children(recursive=True)
            for process in (*children, parent):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()
            psutil.wait_procs(children, timeout=2)

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def _spawn(self, *command: str) -> subprocess.Popen[bytes]:
        with (self.folder / "log").open("ab") as log:
            # In a session of its own, since Ctrl-C must reach its clients first.
            return subprocess.Popen(
                command,
                cwd=self.folder,
                user=self.user,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def _failure(self) -> ServerError:
        return ServerError((self.folder / "log").read_text(errors="replace")[-1000:])

    def prepare(self) -> None:  # noqa: B027
        """Whatever its folder needs before a start."""

    @classmethod
    @abstractmethod
    def program(cls) -> str | None:
        """Its path, if it is installed."""

    @property
    @abstractmethod
    def url(self) -> str: ...

    @abstractmethod
    def command(self) -> list[str]: ...

    @abstractmethod
    def answers(self) -> bool: ...


class Postgres(Server):
    """It refuses to be root, so then the user `postgres` must be able to reach its folder."""

    stop_signal = signal.SIGINT  # which does not wait for clients to leave

    @classmethod
    def program(cls) -> str | None:
        debian = Path("/usr/lib/postgresql").glob("*/bin/postgres")
        newest = max(debian, key=lambda path: float(path.parts[-3]), default=None)
        return str(newest) if newest else shutil.which("postgres")

    @property
    def url(self) -> str:
        return f"postgres://tablee@127.0.0.1:{self.port}/postgres"

    def prepare(self) -> None:
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            self.user = "postgres"
            shutil.chown(self.folder, self.user)
        if not (self.folder / "data/PG_VERSION").exists():
            flags = ("--username=tablee", "--auth=trust", "--encoding=UTF8", "--no-sync")
            if self._spawn(self._beside("initdb"), "-D", "data", *flags).wait():
                raise self._failure()

    def command(self) -> list[str]:
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [self._beside("postgres"), "-D", "data", *address]

    def answers(self) -> bool:
        address = ("-h", "127.0.0.1", "-p", str(self.port), "-U", "tablee", "-d", "postgres")
        return subprocess.call([self._beside("pg_isready"), "-q", *address]) == 0

    def _beside(self, name: str) -> str:
        return str(Path(self.program() or name).with_name(name))


class Redis(Server):
    """It saves nothing: whatever it holds, a sweep or a heartbeat makes up for."""

    @classmethod
    def program(cls) -> str | None:
        return shutil.which("redis-server")

    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self) -> list[str]:
        address = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return [self.program() or "redis-server", *address, "--save", ""]

    def answers(self) -> bool:
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 1) as client:
            client.sendall(b"PING\r\n")
            return client.recv(16).startswith(b"+PONG")
        return False
