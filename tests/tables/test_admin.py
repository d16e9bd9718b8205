"""Tables in the admin panel."""

import re

import pytest

from games.tables.actions.upkeep import end_table
from games.tables.models import Move
from games.tables.refusals import Forbidden
from tests.tables.helpers import ask, finish, now, playing, poker

TABLES = "/admin/tables/table/"


def end(client, table):
    return client.post(TABLES, {"action": "end", "_selected_action": table.pk}, follow=True).text


def log_of(client, table):
    return (
        client.get(f"{TABLES}{table.pk}/change/").text.split("table-log")[1].split("</section")[0]
    )


def test_a_table_is_found_by_its_code_or_its_people(admin_client, lea, sam, stranger):
    table = playing(lea, sam)
    playing(sam, stranger)
    for word in (table.code.lower(), "lea"):
        assert list(admin_client.get(TABLES, {"q": word}).context["cl"].result_list) == [table]


def test_a_running_game_shows_only_what_a_spectator_knows(admin_client, lea, sam):
    table = ask(playing(lea, sam), lea, "A4", 1)  # and she draws D3
    assert set(re.findall(r"\b[A-D][1-6]\b", log_of(admin_client, table))) == {"A4"}
    assert admin_client.get(TABLES, {"log__entry__cards__0": "A1"}).status_code == 400
    assert "D3" in log_of(admin_client, finish(table))


def test_nor_does_a_hand_of_poker_show(admin_client, lea, sam, stranger):
    log = log_of(admin_client, poker(lea, sam, stranger))
    assert not re.findall(r"9C|5C|QD|TS|[95Q][♣♦]", log)
    assert re.findall(r"\w+ of (?:clubs|diamonds|hearts|spades)", log) == ["3 of clubs"]


def test_nothing_of_a_table_can_be_edited(admin_client, lea, sam):
    table = playing(lea, sam)
    for page in (f"{table.pk}/change/", f"{table.pk}/delete/", "add/"):
        assert admin_client.post(TABLES + page, {"post": "yes"}).status_code == 403


def test_an_administrator_ends_a_stuck_table_even_if_its_log_is_broken(admin_client, lea, sam):
    table = playing(lea, sam)
    Move.objects.create(table=table, number=1, entry={"type": "?"}, chosen_by="bot")
    type(table).objects.update(version=2)
    assert "does not replay" in log_of(admin_client, table)
    assert "1 table was ended" in end(admin_client, table)
    assert now(table).status == "abandoned"


def test_a_finished_game_stays_finished_and_nobody_else_ends_one(admin_client, lea, sam):
    table = playing(lea, sam)
    with pytest.raises(Forbidden):
        end_table(table.id, lea)
    assert "0 tables were ended" in end(admin_client, finish(table))
    assert now(table).status == "finished"
