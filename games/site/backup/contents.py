"""What a site's database holds, read by SQL since it may be from any release."""

from django.apps import apps
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from games.decks.actions.bundles import BUNDLES

# What a server writes before anybody has come. Any other table, even a future one, is content.
STARTUP_TABLES = {
    *("django_migrations", "django_content_type", "django_session", "auth_permission"),
    *("decks_loadedbundle", "decks_collection", "decks_family", "decks_card"),
    *("tables_lastsweep", "stats_ledger"),
}


def site_tables() -> list[str]:
    """Those of a later release too, but not another program's in the same database."""
    labels = {"django", *apps.app_configs}
    labels |= {label for label, _ in MigrationRecorder(connection).applied_migrations()}
    prefixes = tuple(f"{label}_" for label in labels)
    return [name for name in connection.introspection.table_names() if name.startswith(prefixes)]


def holds_anything() -> bool:
    tables = set(site_tables())
    with connection.cursor() as cursor:
        for table in tables - STARTUP_TABLES:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.fetchone():
                return True
    return "decks_card" in tables and _has_its_own_decks()


def _has_its_own_decks() -> bool:
    """`import_deck` needs no account."""
    bundled = {
        (bundle.key, family.name, card.name, card.clue, card.text)
        for bundle in BUNDLES
        for family in bundle.read().families
        for card in family.cards
    }
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT o.key, f.name, c.name, c.clue, c.text FROM decks_card c"
            " JOIN decks_family f ON f.id = c.family_id"
            " JOIN decks_collection o ON o.id = f.collection_id"
        )
        return not bundled.issuperset(cursor.fetchall())
