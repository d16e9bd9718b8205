"""A live test's settings, with a sweep of turn mails that need not be waited for."""

from datetime import timedelta

from games.turn_mails import timing
from tests.live.settings import *  # noqa: F403

timing.SWEEP_EVERY = timedelta(seconds=0.3)
