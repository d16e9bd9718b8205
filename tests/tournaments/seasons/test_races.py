"""Two leaders in the same instant."""

from contextlib import suppress
from functools import partial

import pytest

from accounts.models import Membership
from games.tables.refusals import Refusal
from games.tournaments.models import Season, Tournament
from games.tournaments.seasons.actions import add_tournaments, delete_season
from tests.accounts.groups.people import registered
from tests.learning.test_races import together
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
