from datetime import UTC, date, datetime

import pytest

from games.stats.months import month_named, months_since, this_month
from tests.stats.results import counted, group_of, points
from tests.stats.test_pages import SITE, board, ranks

pytestmark = pytest.mark.django_db

NOVEMBER, DECEMBER = datetime(2025, 11, 30, 23, tzinfo=UTC), datetime(2025, 12, 1, tzinfo=UTC)


def test_by_rating_skill_beats_attendance(visit, ada, bob, cleo, lea):
    group = group_of(ada, bob, cleo, lea)
    for winner, loser in [(bob, cleo), (cleo, bob)] * 3 + [(ada, bob), (ada, cleo)]:
        counted(winner, loser, rated=True)
    counted(lea, ada)
    assert ranks(visit(ada, board(group)))[2] == (3, "Ada")
    page = visit(ada, board(group), by="rating")
    assert ranks(page)[0] == (1, "Ada")
    assert "Léa" in page.text.split("Not ranked yet")[1]


def test_an_empty_board_by_rating_says_that_tournaments_give_none(visit, ada, bob):
    counted(ada, bob)
    page = visit(ada, board(group_of(ada, bob)), by="rating")
    assert ranks(page) == []
    assert "A tournament’s games give none" in page.text


def test_a_past_month_has_its_own_games_and_the_ratings_of_its_end(visit, ada, bob, cleo):
    group = group_of(ada, bob, cleo)
    counted(ada, bob, rated=True, at=NOVEMBER)
    then = points(ada)
    for _game in range(3):
        counted(bob, ada, rated=True, at=DECEMBER)
    counted(cleo, bob, rated=True)
    for url, query in [(SITE, {}), (board(group), {}), (board(group), {"by": "rating"})]:
        page = visit(ada, url, month="2025-11", **query)
        assert ranks(page) == [(1, "Ada"), (2, "Bob")]
        assert f">{then}<" in page.text
        assert f">{points(ada)}<" not in page.text
        assert "month=2025-12" in page.text
        assert "month=2025-10" not in page.text
        assert ranks(visit(ada, url, month="2025-12", **query)) == [(1, "Bob"), (2, "Ada")]
        assert "Nobody was ranked that month" in visit(ada, url, month="2025-10", **query).text


def test_past_months_run_from_last_month_back_across_a_new_year():
    months = months_since(202411)
    assert months[-3:] == [date(2025, 1, 1), date(2024, 12, 1), date(2024, 11, 1)]
    assert 28 <= (this_month() - months[0]).days <= 31


@pytest.mark.parametrize("text", ["2025-13", "0000-01", "9999-01", "2025", "2025-11-01"])
def test_what_is_no_past_month_is_ignored(text):
    assert month_named(text) is None
