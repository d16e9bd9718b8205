"""The statements that are written by hand must read what the ORM would."""

import weakref

from django.contrib.auth.models import AnonymousUser

from games.tables.models import Table
from games.tables.players import players_at
from games.tables.storage.statements import find_table, lock_table
from tests.tables.helpers import ask, now, playing


def values(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_a_table_is_read_with_every_value_that_the_orm_gives(lea, sam):
    table = ask(playing(lea, sam, clock=30), lea, "A3", 1)
    found = find_table(lea, table.id)
    assert values(found) == values(table)
    for ours, theirs in zip(found.seating, table.seating, strict=True):
        assert (values(ours), values(ours.user)) == (values(theirs), values(theirs.user))


def test_a_player_reads_it_in_three_queries(lea, sam, django_assert_num_queries):
    table = playing(lea, sam)
    with django_assert_num_queries(3):
        assert [p.name for p in players_at(find_table(sam, table.id))] == ["Léa", "Sam"]


def test_a_teammate_finds_it_and_is_named(lea, sam, stranger):
    table = playing(lea, sam)
    table.seating[1].teammates.add(stranger)
    assert players_at(find_table(stranger, table.id)) == players_at(now(table))
    assert players_at(find_table(lea, table.id))[1].name == "Sam & Zoé"


def test_others_find_it_only_if_it_is_public(lea, sam, stranger):
    table, others = playing(lea, sam), (stranger, AnonymousUser())
    assert [find_table(viewer, table.id) for viewer in others] == [None, None]
    Table.objects.update(public=True)
    assert [find_table(viewer, table.id) for viewer in others] == [table, table]
    assert find_table(lea, "missing") is None


def test_the_table_that_a_move_reads_is_freed_without_the_collector(lea, sam):
    table = weakref.ref(lock_table(playing(lea, sam).id))
    assert table() is None
