"""The bundled collections, imported once and then copied: most tests need them."""

from django.core.management.color import no_style
from django.db import connection, transaction

from games.decks.actions.bundles import load_bundled_collections
from games.decks.models import Card, Collection, Family, LoadedBundle

MODELS = [LoadedBundle, Collection, Family, Card]

_rows = {}


def put_in_bundled_collections():
    if Collection.objects.exists():  # a copy's ids could clash
        load_bundled_collections()
    elif _rows:
        _paste()
        load_bundled_collections()  # only their picture files are left to store
    else:
        load_bundled_collections()
        _copy()


def _copy():
    with connection.cursor() as cursor:
        for model in MODELS:
            cursor.execute(f"SELECT * FROM {model._meta.db_table}")
            _rows[model._meta.db_table] = cursor.fetchall()


def _paste():
    with transaction.atomic(), connection.cursor() as cursor:
        for table, rows in _rows.items():
            blanks = ", ".join(["%s"] * len(rows[0]))
            cursor.executemany(f"INSERT INTO {table} VALUES ({blanks})", rows)
        for statement in connection.ops.sequence_reset_sql(no_style(), MODELS):
            cursor.execute(statement)
