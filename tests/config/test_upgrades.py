"""A database from before groups and stats opens whole."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.models import User
from games.site.actions import prepare_site
from games.site.backup.copies import copies_folder
from games.stats.actions.upkeep import sweep
from games.stats.summaries import summaries_of
from games.tables.models import Table
from tests.tables.helpers import finish, playing

BEFORE = [
    ("stats", None),
    ("recovery", None),
    ("tables", "0003_table_names"),
    ("decks", "0002_archives_and_jobs"),
    ("accounts", "0001_initial"),
]


@pytest.mark.slow
def test_people_get_their_own_addresses_and_old_games_are_counted(transactional_db, lea, sam):
    table = finish(playing(lea, sam))
    log = list(table.log.values_list("entry", flat=True))
    try:
        MigrationExecutor(connection).migrate(BEFORE)
        assert "accounts_group" not in connection.introspection.table_names()
    finally:
        prepare_site()
    copies = list(copies_folder().glob("*.sqlite3"))
    assert bool(copies) == (connection.vendor == "sqlite")
    sweep()
    people = User.objects.order_by("pk")
    assert len({person.handle for person in people} - {""}) == 2
    assert list(Table.objects.visible_to(lea).get().log.values_list("entry", flat=True)) == log
    places = [summary.mean_place for [summary] in summaries_of(people).values()]
    assert places == table.result.official_places
