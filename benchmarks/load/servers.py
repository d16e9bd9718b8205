"""What is put under load: Tablée in either mode, and boardgame.io."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.load.seats import Seat
from config.workers.cluster.servers import Postgres, Redis
from tests.live.servers import SiteOnServers
from tests.live.site import Site, eventually, free_port

HERE = Path(__file__).parent
RIVAL_MOVES = 120  # a game of Classic, for four forgetful players
ENVIRONMENT = {"TABLEE_LIMIT_FACTOR": "100"}  # every player comes from one address


class ServerDied(Exception):
    pass


class Server:
    def __init__(self, pids: list[int], ports: list[int], site: Site | None = None) -> None:
        self.roots, self.ports, self.site = [psutil.Process(pid) for pid in pids], ports, site

    def check(self) -> None:
        for root in self.roots:
            if not root.is_running() or root.status() == psutil.STATUS_ZOMBIE:
                name = "Tablée" if self.site else "boardgame.io"
                raise ServerDied(f"{name} died, so nothing was measured.")

    def cpu_seconds(self) -> float:
        """Of all its processes and threads, in the kernel too, with the children that have gone."""
        return self._total(lambda process: sum(process.cpu_times()[:4]))

    def memory(self) -> float:
        """In bytes. PostgreSQL's processes share pages, which are counted once."""
        if len(self.roots) == 1:
            return self.roots[0].memory_info().rss
        return self._total(lambda process: process.memory_full_info().pss)

    def _total(self, measure: Callable[[psutil.Process], float]) -> float:
        total = 0
        for root in self.roots:
            for process in (root, *root.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    total += measure(process)
        return total

    def wait_for_backup(self) -> float | None:
        """A site on SQLite makes one soon after its first use. Gives the seconds that it took."""
        if not self.site or isinstance(self.site, SiteOnServers):
            return None
        state = self.site.folder / "data/automatic-backups/.state.json"
        eventually(state.exists, 600)
        made = json.loads(state.read_bytes())
        assert not made["failure"], made["failure"]
        return made["seconds"]

    def deal(self, count: int, kind: type[Seat]) -> list[list[Seat]]:
        """The seats of so many new tables. Those of one table are spread over the web processes."""
        if self.site:
            tables = json.loads(seed(self.site, str(count)))
        else:
            tables = [{"id": secrets.token_hex(8), "players": [[]] * 4} for _ in range(count)]
        return [
            [
                kind(self.ports[number % len(self.ports)], table["id"], number, *player)
                for number, player in enumerate(table["players"])
            ]
            for table in tables
        ]


def seed(site: Site, what: str) -> bytes:
    command = [sys.executable, "-m", "benchmarks.load.seeding", what]
    return subprocess.check_output(command, env=site.environment)


@contextmanager
def one_process(prepare: Callable[[Site], object] = lambda site: None) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder, **ENVIRONMENT)
        prepare(site)
        with site.serving():
            yield Server([site.process.pid], [site.port], site)


@contextmanager
def many_processes() -> Iterator[Server]:
    """Two web processes, two workers, beat, PostgreSQL and Redis."""
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        (folder := Path(name)).chmod(0o755)
        servers = [stack.enter_context(kind(folder / kind.__name__)) for kind in (Postgres, Redis)]
        site = SiteOnServers(folder, *(server.url for server in servers), webs=2, **ENVIRONMENT)
        stack.enter_context(site.serving())
        processes = [*site.processes.values(), *(server.process for server in servers)]
        yield Server([process.pid for process in processes], site.ports, site)


@contextmanager
def rival() -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(HERE / "rival", folder, dirs_exist_ok=True)
        install = ["npm", "install", "--silent", "--no-audit", "--no-fund", "--ignore-scripts"]
        subprocess.run(install, cwd=folder, check=True)
        port = free_port()
        command = ["node", "server.js", str(port), "store", str(RIVAL_MOVES)]
        environment = os.environ | {"NODE_ENV": "production"}
        with subprocess.Popen(command, cwd=folder, env=environment) as process:
            try:
                server = Server([process.pid], [port])
                eventually(lambda: server.check() or _listens(port))
                yield server
            finally:
                process.kill()


def _listens(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
