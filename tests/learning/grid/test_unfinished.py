"""Games that the bell interrupts: the page says so, and a leader ends them."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from accounts.groups.actions import create_group
from accounts.models import Membership
from games.decks.models import Family
from games.learning.grid.unfinished import end_deserted_games
from games.learning.models import Attempt
from games.tables.game_app import Setup
from games.tables.models import Table
from tests.accounts.groups.people import browser
from tests.learning.grid.classroom import page, words, workbook
from tests.learning.table.helpers import locks, miss
from tests.tables.helpers import later, now, playing

BUTTON = "End the game that was left"


@pytest.fixture
def table(decks, cm1, pupils):
    table = playing(*pupils[:2], quiz="type", group=cm1)
    cm1.collections.add(Family.objects.get(key=Setup.of(table).families[0].key).collection)
    miss(table, pupils[0], next(iter(locks(table))))
    return table


@pytest.fixture
def tap(cm1, teacher):
    url = f"/groups/{cm1.id}/learning/unfinished/"
    return lambda: browser(teacher).post(url, follow=True).text


def test_one_tap_counts_the_answers_of_a_game_that_was_left(table, tap, cm1, teacher, pupils):
    unanswered = later(playing(*pupils[2:], quiz="type", group=cm1), days=4)
    later(table, days=4)
    text, held_back = page(cm1, teacher), "1 game is not over, so its answers are not counted yet."
    assert held_back in words(text, "unfinished")
    assert (BUTTON in text, "Pluto" in text) == (True, False)
    assert ("Unfinished games", held_back) in workbook(cm1, teacher)["Legend"].values
    text = tap()
    assert "1 game is ended" in text
    assert "Pluto" in words(text, "missed")
    assert not words(text, "unfinished")
    assert (now(table).status, now(unanswered).status) == ("abandoned", "playing")
    assert "There is no game left to end" in tap()


def test_a_game_is_spared_if_one_player_has_come_back(table, tap, cm1, teacher, pupils):
    later(table, minutes=3)
    assert BUTTON in page(cm1, teacher)
    browser(pupils[1]).get(table.get_absolute_url())
    text = tap()
    assert "1 game is not over" in text
    assert (BUTTON in text, "Pluto" in text) == (False, False)


def test_a_page_left_open_keeps_its_game_only_while_it_is_used(table, tap):
    before = timezone.now() - timedelta(minutes=11)
    Table.objects.update(changed_at=before)
    assert "There is no game left to end" in tap()
    Attempt.objects.update(answered_at=before)
    assert "1 game is ended" in tap()


def test_only_its_own_leader_ends_it_and_never_in_a_tournament(table, cm1, teacher, pupils):
    later(table, days=1)
    with pytest.raises(PermissionDenied):
        end_deserted_games(cm1, pupils[0], pupils)
    club = create_group(teacher, "Club", closed=True)
    Membership.objects.create(group=club, person=pupils[0])
    assert end_deserted_games(club, teacher, pupils) == 0
    Table.objects.update(managed_by="tournament:1")
    assert end_deserted_games(cm1, teacher, pupils) == 0


def test_the_page_is_compressed(cm1, teacher):
    response = browser(teacher).get(
        f"/groups/{cm1.id}/learning/", headers={"Accept-Encoding": "gzip"}
    )
    assert response["Content-Encoding"] == "gzip"


def test_an_unhurried_game_is_not_one_that_was_left(decks, tap, cm1, pupils):
    table = playing(*pupils[:2], quiz="type", group=cm1, unhurried=True)
    miss(table, pupils[0], next(iter(locks(table))))
    assert later(table, days=4).deadline is None  # an answer starts no wait
    assert "There is no game left to end" in tap()
    assert now(table).status == "playing"
