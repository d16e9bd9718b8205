"""Making a season, and choosing its tournaments."""

from tests.accounts.groups.people import browser, registered
from tests.tournaments.running import guests
from tests.tournaments.seasons.making import new_season


def test_a_season_for_all_opens_to_a_visitor(db):
    season = new_season(registered("Durand"), guests(12))
    assert "The winter" in browser(None).get(season.get_absolute_url()).text
    assert [e.place for e in season.tournaments.get().entries.all()] == list(range(1, 13))
