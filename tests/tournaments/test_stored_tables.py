"""Tables stored when one address said who ran them, where to return, and who could watch."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.tables.actions import sharing
from games.tables.models import Table
from tests.tables.helpers import waiting
from tests.tournaments.running import guests, started, table_of, tables, url


def test_an_upgrade_names_each_tables_manager_and_keeps_shared_devices(transactional_db, lea, sam):
    people = guests(6)
    cup, other = started(lea, people[:4], table_size=2), started(sam, people[4:])
    friendly = waiting(lea, people=2)
    sharing.seat_guest_beside(friendly.id, lea, "Papa", "🦊")
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    try:
        MigrationExecutor(connection).migrate([("tables", "0010_match_places")])
        with connection.cursor() as cursor:
            columns = connection.introspection.get_table_description(cursor, "tables_table")
        assert "managed_by" not in [column.name for column in columns]
    finally:
        MigrationExecutor(connection).migrate(latest)

    for tournament in (cup, other):
        stored = {(table.managed_by, table.return_url) for table in tables(tournament)}
        assert stored == {(tournament.manager_key, url(tournament))}
    friendly = Table.objects.get(pk=friendly.pk)
    assert (friendly.managed_by, friendly.return_url) == ("", "")
    assert [seat.device_owner for seat in friendly.seating] == [None, lea]


def test_who_may_watch_does_not_depend_on_the_return_address(lea, sam):
    people = guests(6)
    cup, other = started(lea, people[:4], table_size=2), started(sam, people[4:])
    [neighbours] = [table for table in tables(cup) if table != table_of(cup, people[0])]
    Table.objects.update(return_url=url(other))
    Table.objects.filter(pk=neighbours.pk).update(return_url="/elsewhere/")
    assert Table.objects.find_for(people[0], neighbours.id)
    assert not Table.objects.find_for(people[0], tables(other)[0].id)
