"""A line of the log says what failed and where, and quotes nothing."""

import logging
import sys

import pytest
from django.db import IntegrityError, OperationalError

from config.server.logs import NoiseFilter, RedactingFormatter

SECRET = "Jupiter"


def record(name, message, *values, level=logging.ERROR, failure=None):
    return logging.LogRecord(name, level, __file__, 1, message, values, failure)


def failing(error, cause=None):
    try:
        raise error from cause
    except BaseException:
        return sys.exc_info()


@pytest.mark.parametrize(
    "error",
    [
        KeyError(SECRET),
        IntegrityError(f"duplicate key\nDETAIL: Failing row contains ({SECRET})"),
        FileNotFoundError(2, "No such file", f"{SECRET}.png"),
        ExceptionGroup("several", [ValueError(SECRET)]),
    ],
)
def test_an_error_gives_its_kind_and_its_place(error):
    failure = failing(error, cause=LookupError(SECRET))
    text = RedactingFormatter().format(
        record("games", "It said %s, %r", error, error, failure=failure)
    )
    assert SECRET not in text
    assert all(told in text for told in (type(error).__name__, "LookupError", "in failing"))


def test_a_server_that_is_down_is_told_without_its_password():
    error = OperationalError(f"cannot reach postgres://tablee:{SECRET}@db/tablee\n{SECRET}")
    text = RedactingFormatter().format(record("games", "Failed.", failure=failing(error)))
    assert text.endswith("OperationalError: cannot reach postgres://…@db/tablee")


@pytest.mark.parametrize(
    ("name", "message", "kept"),
    [
        ("asyncio", f"Exception in callback play('{SECRET}')", "Exception in callback play"),
        ("celery.worker", f"Unknown task.\nThe body was {SECRET}", "Unknown task."),
        (
            "uvicorn.error",
            f"No route '/join/{SECRET}/?a={SECRET}'",
            "No route '/join/<slug:code>/'",
        ),
    ],
)
def test_what_libraries_quote_is_cut(name, message, kept):
    assert RedactingFormatter().format(record(name, message)) == kept


def test_no_level_lets_in_the_frames_and_cookies_that_libraries_log():
    assert not NoiseFilter().filter(record("uvicorn.error", "< TEXT", level=logging.INFO))
    assert NoiseFilter().filter(record("games.site", "Health", level=logging.DEBUG))
