"""A site on PostgreSQL and Redis, whose workers and schedules are processes of their own."""

import copy
import subprocess
from contextlib import suppress

import httpx
import psycopg
from psycopg.types.json import set_json_loads

from config.workers.cluster.running import BEAT, CELERY, worker
from tests.live.site import TABLEE, Site, eventually, free_port

AS_ROOT = "ignore:You're running the worker with superuser privileges"  # as containers do
WORKERS = {"worker": "tables", "slow": "tournaments,imports,prints"}


class SiteOnServers(Site):
    """Its processes have names: "web", "web2"…, the keys of `workers`, and "beat", "beat2"…

    PostgreSQL knows them by the same names, and they all write in one log.
    """

    def __init__(
        self, folder, database_url, redis_url, webs=1, workers=WORKERS, beats=1, **environment
    ):
        super().__init__(folder, DATABASE_URL=database_url, REDIS_URL=redis_url, **environment)
        self.database_url, self.processes, self._databases = database_url, {}, []
        self.ports = [self.port, *(free_port() for _ in range(1, webs))]
        self.workers = list(workers)
        self.commands = {
            _numbered("web", index): [*TABLEE, "serve", "--port", str(port)]
            for index, port in enumerate(self.ports)
        }
        for name, queues in workers.items():
            quickly = ("--without-mingle", "--without-gossip")
            self.commands[name] = [*CELERY, *worker(queues), f"--hostname={name}", *quickly]
        self.commands |= {_numbered("beat", index): [*CELERY, *BEAT] for index in range(beats)}
        taken = {queue for queues in workers.values() for queue in queues.split(",")}
        self._absent = {f"worker:{queue}" for queue in {"tournaments", "imports", "prints"} - taken}
        self._absent |= {"worker"} if "tables" not in taken else set()
        self._absent |= set() if beats else {"schedule"}

    def web(self, index):
        """The same site, as reached through another of its web processes."""
        other = copy.copy(self)
        other.port = self.ports[index]
        other.url = f"http://127.0.0.1:{other.port}"
        return other

    def start(self, *flags):
        """Starts whatever is not running, and waits until all of it is healthy."""
        for name in self.commands:
            if not name.startswith("beat"):
                self.launch(name, *(flags if name.startswith("web") else ()))
        self._wait(lambda down: "database" not in down)  # a sweep needs its tables
        for name in self.commands:
            self.launch(name)
        self._wait(lambda down: down <= self._absent)
        return self

    def launch(self, name, *flags):
        """Starts one process, unless it is running, and does not wait."""
        if name in self.processes and self.processes[name].poll() is None:
            return
        with (self.folder / "out").open("a") as out, (self.folder / "err").open("a") as err:
            self.processes[name] = subprocess.Popen(
                [*self.commands[name], *flags],
                env=self.environment | {"PGAPPNAME": name, "PYTHONWARNINGS": AS_ROOT},
                cwd=self.folder,
                stdout=out,
                stderr=err,
            )
        self.process = self.processes.get("web")

    def kill(self, *names):
        """Sends `kill -9` to these processes, or to all."""
        for name in names or list(self.processes):
            if process := self.processes.pop(name, None):
                process.kill()
                process.wait()
        while not names and self._databases:
            self._databases.pop().close()

    def down(self):
        """What `/healthz` names."""
        with self.client(timeout=30) as client, suppress(httpx.TransportError):
            return set(client.get("/healthz").text.split()) - {"ok"}
        return {"web", "database"}

    def _wait(self, condition):
        def met(web):
            for name, process in self.processes.items():
                assert process.poll() is None, f"{name} has ended: {self.errors}"
            return condition(web.down())

        for index in range(len(self.ports)):
            eventually(lambda web=self.web(index): met(web), 120, every=0.1)  # noqa: B008

    @property
    def database(self):
        """A connection, which is made anew once PostgreSQL has broken it."""
        if not self._databases or self._databases[-1].closed:
            self._databases.append(psycopg.connect(self.database_url, autocommit=True))
            set_json_loads(bytes, self._databases[-1])  # undecoded, as SQLite gives it
        return self._databases[-1]

    def sql(self, statement, *values):
        cursor = self.database.execute(statement.replace("?", "%s"), values)
        return cursor.fetchall() if cursor.description else []


def _numbered(name, index):
    return f"{name}{index + 1}" if index else name
