from datetime import timedelta

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from tests.tournaments.running import now, set_up, time_up


@pytest.mark.slow
def test_a_weekly_tournament_of_an_earlier_release_goes_on_weekly(teacher):
    hour = timezone.now() + timedelta(days=1)
    weekly, once = set_up(teacher, starts_at=hour), set_up(teacher, starts_at=hour)
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    try:
        released = MigrationExecutor(connection).migrate([("tournaments", "0006_log_line")])
        stored = released.apps.get_model("tournaments", "Tournament").objects
        stored.filter(pk=weekly.pk).update(weekly=True)
    finally:
        MigrationExecutor(connection).migrate(latest)
    assert (now(weekly).repeats, now(once).repeats) == ("weekly", "")
    following = time_up(weekly).following
    assert (following.code, following.starts_at) == (weekly.code, hour + timedelta(weeks=1))
