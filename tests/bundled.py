"""The bundled collections, imported once and then copied: most tests need them.

Those for school are left out, as if deleted: they would triple what every test copies.
"""

from django.core.management.color import no_style
from django.db import connection, transaction

from games.decks.actions.bundles import BUNDLES, load_bundled_collections
from games.decks.models import Card, Collection, Family, LoadedBundle
from tests.databases import on_postgresql

MODELS = [LoadedBundle, Collection, Family, Card]
PICTURE_BUNDLES, SCHOOL_BUNDLES = BUNDLES[:6], BUNDLES[6:]

_rows = {}


def put_in_bundled_collections():
    if Collection.objects.exists():  # a copy's ids could clash
        _load()
    elif _rows:
        _paste()
        load_bundled_collections()  # only their picture files are left to store
    else:
        _load()
        _copy()


def put_in_school_collections():
    LoadedBundle.objects.filter(key__in=[bundle.key for bundle in SCHOOL_BUNDLES]).delete()
    load_bundled_collections()


def _load():
    left_out = [LoadedBundle(bundle.key) for bundle in SCHOOL_BUNDLES]
    LoadedBundle.objects.bulk_create(left_out, ignore_conflicts=True)
    load_bundled_collections()


def _copy():
    with connection.cursor() as cursor:
        for model in MODELS:
            table = model._meta.db_table
            what = f"json_agg({table} ORDER BY {model._meta.pk.column})::text"
            cursor.execute(f"SELECT {what if on_postgresql() else '*'} FROM {table}")
            _rows[table] = cursor.fetchall()


def _paste():
    with transaction.atomic(), connection.cursor() as cursor:
        for table, rows in _rows.items():
            if on_postgresql():  # one statement for a whole table
                values = f"SELECT * FROM json_populate_recordset(NULL::{table}, %s)"
            else:
                values = f"VALUES ({', '.join(['%s'] * len(rows[0]))})"
            cursor.executemany(f"INSERT INTO {table} {values}", rows)
        for statement in connection.ops.sequence_reset_sql(no_style(), MODELS):
            cursor.execute(statement)
