"""A worker's connection to Redis, with the product's transport and its options."""

import pytest

from config.workers.cluster.servers import Redis
from tests.live.site import Site

HOLD_A_TASK = """
import tempfile
from config.celery import app

tempfile.tempdir = "."
with app.connection_for_read() as connection, connection.SimpleQueue("tables") as queue:
    queue.put({"table": 1})
    queue.get(timeout=30)
    print(connection.default_channel.client.keys("unacked*"))
    connection.default_channel.client.shutdown(nosave=True)
"""


def test_a_task_in_hand_is_neither_copied_nor_put_back_when_redis_goes(tmp_path):
    if not Redis.program():
        pytest.skip("Needs Redis: `apt install redis-server` or `brew install redis`.")
    with Redis(tmp_path / "redis") as redis:
        site = Site(tmp_path, REDIS_URL=redis.url)
        done = site.run("shell", "--no-imports", "-v0", "-c", HOLD_A_TASK)
    assert (done.returncode, done.stdout, done.stderr) == (0, "[]\n", "")
    assert {path.name for path in tmp_path.iterdir()} == {"data", "redis"}
