"""What the tests give a child process to do."""

import os
import sys
import time

import psutil

from games.decks.limits import too_many_cards


def describe(progress):
    print("A library may talk.", flush=True)
    progress(1, 2)
    return os.getpid(), psutil.Process().nice(), "accounts.models" in sys.modules


def refuse():
    raise too_many_cards()


def hoard():
    """Only Linux limits memory. Untouched, these pages would cost nothing."""
    if sys.platform != "linux":
        raise MemoryError
    return len(bytes(2 * 1024**3))


def linger(progress=None):
    if progress:
        progress(os.getpid(), 1)
    time.sleep(300)
