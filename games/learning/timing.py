"""When answers reach the log, and how long a game's own record of them is kept."""

from datetime import timedelta

SWEEP_EVERY = timedelta(seconds=20)
SWEEP_WORKS_FOR = timedelta(seconds=5)  # then it leaves the rest to the next one

ATTEMPTS_KEPT_FOR = timedelta(days=7)  # after the game, for its last screen
COMMITTED_WITHIN = timedelta(minutes=1)  # a game's start is dated before it is committed

GAMES_AT_ONCE = 100  # read for their collections
BATCH = 25  # tables or cards in one transaction, which on SQLite holds up every move
