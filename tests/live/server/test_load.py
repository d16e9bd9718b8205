"""The load benchmark's own safeguards."""

import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.load.runs import while_alive
from benchmarks.load.servers import Server, ServerDied


def test_a_run_is_given_up_when_a_server_dies():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        server = Server([process.pid], [])

        async def wait_for_ever():
            process.kill()
            await asyncio.Event().wait()

        # On a thread, since Playwright may be running a loop on this one.
        with ThreadPoolExecutor() as pool, pytest.raises(ServerDied, match=r"boardgame\.io died"):
            pool.submit(asyncio.run, while_alive(wait_for_ever(), server)).result()
