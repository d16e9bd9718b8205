"""Schemathesis at a real server, with tables for it to find."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.api.programs import programs, table_for
from tests.live.site import eventually


def fuzz(site, folder, *options):
    """Fails if it finds a fault. Returns the answers that it got, such as "move 409"."""
    ada, bob = programs(site, "fuzzer", "partner")
    finished = table_for(ada, game="soft-poker", players=3, bots=["easy", "easy"])
    ada.post(f"{finished}/leave")
    eventually(lambda: ada.look(finished)["result"], 60)
    tables = [table_for(ada, bob), finished, table_for(bob), table_for(bob, bots=["easy"])]
    environment = os.environ | {
        "PYTHONPATH": str(Path(__file__).parents[3]),
        "SCHEMATHESIS_HOOKS": "tests.live.server.fuzzing_hooks",
        "FUZZED": json.dumps({"tables": tables, "table": ada.look(tables[0])}),
        "no_proxy": "127.0.0.1",
    }
    command = [
        *(sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()"),
        *("run", f"{site.url}/api/v1/openapi.json", f"-HAuthorization: Bearer {ada.token}"),
        # No schema can say which moves are legal, or how many cards six players need.
        *("--checks=all", "--exclude-checks=positive_data_acceptance"),
        *("--suppress-health-check=all", "--request-timeout=60", "--no-color", *options),
    ]
    run = subprocess.run(command, env=environment, cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    # It begins by trying a NUL in a header, which is not HTTP. Nothing else may be logged.
    [probe] = site.errors.splitlines()
    assert probe.endswith("Invalid HTTP request received.")
    site.clear_errors()
    return set((folder / "answers").read_text().splitlines())
