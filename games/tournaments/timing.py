"""How long things take in a tournament."""

from datetime import timedelta

SWEEP_EVERY = timedelta(seconds=5)
DOWN_AFTER = timedelta(minutes=1)  # a deadline that is missed by this much fell in an outage

# A tournament that waits for its organiser for this long is called off.
FORGOTTEN_AFTER = timedelta(days=30)
FURTHEST_START = timedelta(days=366)
# A series outlasts the summer holidays, but not its players: about ten weeks, by its `Repeat`.
EMPTY_DATES_ALLOWED = {"weekly": 10, "fortnightly": 5, "monthly": 3, "last": 3}

# A start that is further off shows its date, and no countdown.
LONGEST_COUNTDOWN = timedelta(days=1)

# How often an entrant's pages that have no socket ask if a table waits, and long before the start.
CALLS_EVERY = timedelta(seconds=4)
IDLE_CALLS_EVERY = timedelta(minutes=1)

# What the form allows for, besides the games themselves.
SECONDS_TO_ARRIVE = 5 * 60
SECONDS_BETWEEN_ROUNDS = 90

# Names are read again after this long, since a new one changes no tournament's revision.
NAMES_KEPT_SECONDS = 10
LARGE_DATA_KEPT_SECONDS = 3  # whatever changes during its round
