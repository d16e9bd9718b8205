"""Two leaders in the same instant."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from accounts.models import Membership
from games.tables.refusals import Refusal
from games.tournaments.actions import organising
from games.tournaments.models import Season, Tournament
from games.tournaments.seasons.actions import add_tournaments, change_season, delete_season
from games.tournaments.seasons.data import SeasonData
from games.tournaments.seasons.ending import end_season, reopen_season
from tests.accounts.groups.people import registered
from tests.learning.test_races import together
from tests.tournaments.running import set_up
from tests.tournaments.seasons.making import finished, new_season

pytestmark = pytest.mark.postgresql


@pytest.fixture
def leaders(teacher, cm1):
    Membership.objects.create(group=cm1, person=(colleague := registered("Petit")), leads=True)
    return teacher, colleague


def is_done(action, *arguments):
    with suppress(Refusal):
        action(*arguments)
        return True
    return False


def test_tournaments_added_to_two_seasons_at_once_all_go_to_one(leaders, cm1, pupils):
    seasons = [new_season(leader, group=cm1) for leader in leaders]
    ids = [finished(leaders[0], pupils, group=cm1).id for _ in range(3)]
    done = together(
        partial(is_done, add_tournaments, season.id, season.organiser, order)
        for season, order in zip(seasons, (ids, ids[::-1]), strict=True)
    )
    assert sorted(done) == [False, True]
    assert seasons[done.index(True)].tournaments.count() == 3


def test_a_season_deleted_while_it_is_added_to_keeps_no_tournament(leaders, cm1, pupils):
    season = new_season(leaders[0], pupils, group=cm1)
    ids = [finished(leaders[0], pupils, group=cm1).id for _ in range(3)]
    adding = [partial(is_done, add_tournaments, season.id, leaders[1], [id]) for id in ids]
    together([adding[0], partial(delete_season, season.id, leaders[0]), *adding[1:]])
    assert not Season.objects.exists()
    assert Tournament.objects.filter(season=None).count() == 4


def skip_the_open_date(leader):
    if date := Tournament.objects.live().first():
        is_done(organising.skip, date.id, leader)


@pytest.mark.parametrize("action", ["rename", "end", "delete"])
def test_dates_that_open_while_their_season_changes_leave_nobody_waiting(leaders, cm1, action):
    season, leader = new_season(leaders[0], group=cm1), leaders[0]
    tomorrow = timezone.now() + timedelta(days=1)
    set_up(leader, group=cm1, season=season, repeats="weekly", starts_at=tomorrow)
    steps = {
        "rename": [partial(change_season, season.id, leader, {"name": "The spring"})],
        "end": [partial(step, season.id, leader) for step in (end_season, reopen_season)],
        "delete": [partial(is_done, delete_season, season.id, leader)],
    }[action]
    skip = partial(skip_the_open_date, leaders[1])
    together([skip, skip, *steps, skip] * 8)
    if action == "end":
        reopen_season(season.id, leader)
    assert Tournament.objects.live().get().season == Season.objects.first()


def test_corrections_made_as_a_season_ends_all_reach_its_stored_places(leaders, cm1, pupils):
    season = new_season(leaders[0], *[pupils] * 4, group=cm1)
    reversal = [(place, 0) for place in range(len(pupils), 0, -1)]
    jobs = [
        partial(organising.correct, date.id, leaders[1], 1, 1, reversal)
        for date in season.tournaments.all()
    ]
    together([*jobs[:2], partial(end_season, season.id, leaders[0]), *jobs[2:]])
    assert [row.person for row in season.places.order_by("place")] == list(pupils)[::-1]
    assert not SeasonData(Season.objects.get()).keeps_announced_places
