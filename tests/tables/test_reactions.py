from datetime import timedelta
from unittest.mock import patch

from django.db.models import F

from tests.accounts.groups.people import browser
from tests.tables.helpers import playing


def react(person, table, reaction="bravo"):
    return browser(person).post(f"/tables/{table.id}/react/", {"reaction": reaction}).status_code


def test_each_seat_reacts_once_in_a_while(lea, sam):
    table = playing(lea, sam)
    with patch("games.tables.actions.reactions.broadcast") as sent:
        assert [react(lea, table), react(lea, table), react(sam, table)] == [204, 429, 204]
        table.seats.update(reacted_at=F("reacted_at") - timedelta(seconds=5))
        assert react(lea, table) == 204
    assert [call.args[1]["seat"] for call in sent.call_args_list] == [0, 1, 0]


def test_nothing_else_can_be_said_and_spectators_say_nothing(lea, sam, stranger):
    table = playing(lea, sam, public=True)
    assert [react(lea, table, "you lose"), react(stranger, table)] == [409, 403]
