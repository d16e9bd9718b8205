"""How often games are counted, and how many at a time."""

from datetime import timedelta

SWEEP_EVERY = timedelta(seconds=20)
TASK_WORKS_FOR = timedelta(seconds=5)  # then it leaves the rest to the next sweep

# A result is dated before it is committed, so a sweep looks a little behind the last one.
SWEEP_OVERLAP = timedelta(minutes=10)
# For what even that misses, as when a clock was set back.
FULL_SWEEP_EVERY = timedelta(days=1)

BATCH = 25  # games or people in one transaction, which on SQLite holds up every move
