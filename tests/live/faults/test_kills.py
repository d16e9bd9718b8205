"""One round of kills. `python -m benchmarks.faults` makes a hundred."""

import pytest

from config.workers.cluster.servers import Postgres, Redis
from tests.live.faults.checks import Findings
from tests.live.faults.parties import KINDS
from tests.live.faults.trial import run_trial


@pytest.mark.skipif(not (Postgres.program() and Redis.program()), reason="Needs both servers.")
def test_nothing_is_lost_or_stuck_when_each_process_is_killed_in_turn(tmp_path):
    trial = run_trial(tmp_path, kills=4, parties=len(KINDS))
    assert trial.findings == Findings([], [], [], [], [])
    assert trial.notes.surprises == []
    outages = {outage.victim: outage for outage in trial.outages}
    assert list(outages) == ["the web process", "a worker", "Redis", "PostgreSQL"]
    assert outages["Redis"].receipts
    assert trial.bot_moves
