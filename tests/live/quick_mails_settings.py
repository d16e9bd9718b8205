"""A live test's settings, with a sweep of turn mails that need not be waited for."""

from datetime import timedelta

from games.turn_mails import timing
from tests.live.settings import *  # noqa: F403

timing.SWEEP_EVERY = timedelta(seconds=0.3)
EMAIL_TIMEOUT = 120  # so that a server that hangs holds its worker for as long as a test likes
