import asyncio

import pytest

from accounts.live import heartbeats
from accounts.live.heartbeats import MAX_FAILURES_A_ROUND, Check, all_pass

CROWD = MAX_FAILURES_A_ROUND + 20


@pytest.fixture(autouse=True)
def quickly(monkeypatch, transactional_db):
    monkeypatch.setattr(heartbeats, "REST_SECONDS", 0)
    monkeypatch.setattr(heartbeats, "MAX_RETRY_SECONDS", 60)


def answers(check):
    async def all_ask():
        return await asyncio.gather(*(all_pass([Check(check, n)]) for n in range(CROWD)))

    return asyncio.run(all_ask())


def late_news():
    """It has reached every socket by the second round."""
    calls = []
    return lambda facts: calls.append(facts) or [len(calls) > 1] * len(facts)


def test_when_news_is_only_late_few_sockets_are_sent_to_look():
    assert answers(late_news()) == [False] * MAX_FAILURES_A_ROUND + [True] * 20


def test_when_news_is_lost_they_all_are():
    assert answers(lambda facts: [False] * len(facts)) == [False] * CROWD


def test_none_waits_beyond_the_time_for_retries(monkeypatch):
    monkeypatch.setattr(heartbeats, "MAX_RETRY_SECONDS", 0)
    assert answers(late_news()) == [False] * CROWD
