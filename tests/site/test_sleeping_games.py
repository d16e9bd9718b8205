"""Unhurried games that nobody is playing cost home pages little, and can be got rid of."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Reach
from games.site import lobby_index
from games.tables.actions import attendance, upkeep
from games.tables.models import Table
from games.tables.pages import lobby
from tests.site.test_my_games import miss, my_games, unhurried
from tests.tables.helpers import later


def stamp(person):
    return lobby_index.Index().stamp(person, Reach.of(person))


def test_falling_asleep_changes_no_page_and_its_seats_are_then_read_once(lea, sam, monkeypatch):
    unhurried(lea, sam)
    awake, tomorrow = stamp(sam), datetime.now(UTC) + timedelta(days=1)
    monkeypatch.setattr("django.utils.timezone.now", lambda: tomorrow)
    readings = []
    for _ in range(2):
        with CaptureQueriesContext(connection) as made:
            assert stamp(sam) == awake
        readings.append(len(made))
    assert readings[1] == readings[0] - 1


CHANGES = {
    "move": miss,
    "leaving": lambda table, lea: attendance.leave(table.id, lea),
    "closing": lambda table, lea: upkeep.end_those_still_among(Table.objects.filter(pk=table.pk)),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_to_one_shows_at_once_and_only_to_its_players(lea, sam, stranger, change):
    table, _other = (later(unhurried(lea, other), days=1) for other in (sam, stranger))
    before = stamp(sam), stamp(stranger)
    CHANGES[change](table, lea)
    assert (stamp(sam) == before[0], stamp(stranger) == before[1]) == (False, True)


def test_one_that_i_have_left_is_among_my_past_games(lea, sam, monkeypatch):
    table = unhurried(lea, sam)
    attendance.leave(table.id, sam)
    assert my_games(sam) == [(table.id, ["Léa"], "A bot is playing for you")]
    monkeypatch.setattr(lobby, "FINISHED_GAMES_SHOWN", 0)
    assert (len(my_games(lea)), len(my_games(sam))) == (1, 0)
    attendance.take_seat_back(table.id, sam)
    assert len(my_games(sam)) == 1
