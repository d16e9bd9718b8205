import pytest
from redis import Redis as Connection

from accounts.limits import WRONG_CODES, counters
from accounts.limits.counters import count, forget_counts
from config.workers.cluster.servers import Redis


@pytest.fixture
def redis(settings, tmp_path):
    if not Redis.program():
        pytest.skip("Needs Redis: `apt install redis-server` or `brew install redis`.")
    with Redis(tmp_path) as server:
        settings.REDIS_URL = server.url
        yield server


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(counters, "time", clock := Clock())
    return clock


def refused(who="lea", cost=1):
    return bool(count(WRONG_CODES, 2, who, cost))


def test_a_count_is_forgotten_on_time_however_often_it_was_refused(clock):
    assert [refused() for _ in range(3)] == [False, False, True]
    clock.now = 590
    assert count(WRONG_CODES, 2, "lea") == 10
    clock.now = 600
    assert not refused()


def test_a_crowd_of_names_cannot_fill_the_memory(monkeypatch):
    monkeypatch.setattr(counters, "MAX_COUNTS", 5)
    for number in range(50):
        refused(str(number))
    assert len(counters._counts[WRONG_CODES.name]) == 5


def test_processes_share_their_counts_through_redis(redis):
    answers = []
    for cost in (1, 0, 1, 0, 1):
        forget_counts()  # as in another process
        answers.append(refused(cost=cost))
    assert answers == [False, False, False, True, True]
    assert not refused("sam", cost=0)
    with Connection.from_url(redis.url) as connection:
        [key] = connection.keys()
        assert 0 < connection.ttl(key) <= WRONG_CODES.seconds


def test_each_process_counts_alone_while_redis_is_down_and_shares_once_it_is_back(redis, clock):
    refused("sam")
    redis.kill()
    assert [refused() for _ in range(3)] == [False, False, True]
    redis.start()
    clock.now += counters.REDIS_TRIED_EVERY
    refused("zoe", cost=2)
    forget_counts()
    assert refused("zoe")
