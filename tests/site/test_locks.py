"""The start-up lock, between two connections to the tests' database."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection

from games.site.locks import startup_lock


@pytest.mark.django_db(transaction=True)
def test_the_startup_lock_is_reentrant_and_is_awaited_past_the_databases_timeouts():
    steps, asking = [], Event()

    def second_server():
        try:
            if connection.vendor == "postgresql":
                connection.cursor().execute("SET lock_timeout = 1")
            asking.set()
            with startup_lock():
                steps.append("second")
        finally:
            if connection.vendor == "postgresql":
                connection.cursor().execute("RESET lock_timeout")
            connection.close()

    with ThreadPoolExecutor() as pool:
        with startup_lock():
            with startup_lock():
                second = pool.submit(second_server)
                assert asking.wait(30)
            with pytest.raises(TimeoutError):
                second.result(0.3)
            steps.append("first")
        second.result(30)
    assert steps == ["first", "second"]
