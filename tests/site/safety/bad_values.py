"""What nobody should type, and how to tell that it did harm."""

import json
import os
import re
from random import Random

# Set it to try every oddity in every place, which takes minutes.
WHOLE = bool(os.environ.get("TABLEE_WHOLE_SWEEP"))

MARKUP = "<zz\"zz'zz>"
UNESCAPED = re.compile("<zz|zz\"zz|zz'zz", re.IGNORECASE)
MIXED = f"{MARKUP}\0\u202e\u200f%s{{"  # short enough for a nickname
HUGE = "9" * 30
SURROGATE = "a\ud800"
WORST = [MIXED, HUGE, "9" * 5000, "²", "-1", "", "9999-12-31T23:59"]
TEXTS = [*WORST, SURROGATE, "\0", "\u202e", "0", "2147483648", "nan", "a\r\nb\x0b\uffff", "//["]
TEXTS += ["ﷺİß" * 6, "[" * 2000, "0001-01-01T00:00"]
VALUES = [*TEXTS, None, True, -1, 2**31, 10**30, 1.5, float("inf"), [], [[]], {}, {MIXED: MIXED}]


def some(cases, count):
    """The same few each time."""
    cases = list(cases)
    return cases if WHOLE or len(cases) <= count else Random(0).sample(cases, count)


def spoilt(sound):
    """Each copy of a JSON value that has one oddity, at any depth."""
    yield from VALUES
    if isinstance(sound, dict):
        yield from (sound | {name: 1} for name in (MIXED, SURROGATE))
        for name, value in sound.items():
            yield from (sound | {name: odd} for odd in spoilt(value))
    elif isinstance(sound, list) and sound:
        yield from ([odd, *sound[1:]] for odd in spoilt(sound[0]))


def harm_in(response):
    if response.status_code >= 500:
        return f"{response.status_code} {getattr(response, 'exc_info', None)!r:.300}"
    kind = response.get("Content-Type", "")
    if "json" in kind and not response.streaming:
        json.loads(response.content)
    if "html" in kind and (found := UNESCAPED.search(response.text)):
        return f"markup: {response.text[max(0, found.start() - 80) : found.end()]!r}"
    return None
