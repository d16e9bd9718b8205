"""How long some work takes."""

import time
from collections.abc import Callable


def seconds_for(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start
