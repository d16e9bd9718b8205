from games.tournaments.models import Season
from games.tournaments.pages.data import Names
from games.tournaments.seasons.data import SeasonData
from games.tournaments.seasons.rows import season_row
from tests.accounts.groups.people import registered
from tests.tournaments.seasons.results import finished


def test_totals(db):
    a, b, c = map(registered, ["Ana", "Bob", "Cléo"])
    season = Season.objects.create(name="Hiver")
    finished(season, [a, b, c])
    finished(season, [b, c])
    data = SeasonData(season)
    rows = [season_row(row, Names(data, a)) for row in data.standings]
    assert [(r.entrant.name, r.total) for r in rows] == [
        ("Ana", "75"),
        ("Bob", "67"),
        ("Cléo", "33"),
    ]
