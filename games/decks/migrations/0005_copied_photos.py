import re

import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def list_photos(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Nothing says whose a deleted family was, so its photos are left to administrators."""
    copied = apps.get_model("decks", "CopiedPhoto")
    families = apps.get_model("decks", "Family").objects
    origins = {
        key: {"collection_id": collection, "editor_id": owner}
        for key, collection, owner in families.values_list("key", "collection", "collection__owner")
    }
    rows = []
    for copy in apps.get_model("decks", "DeckCopy").objects.iterator(chunk_size=200):
        for family in copy.families:
            named = {c["picture"]: c["name"] for c in family["cards"] + family["companions"]}
            named.setdefault(family["emblem"], family["name"])
            whose = {"family_key": family["key"], **origins.get(family["key"], {})}
            rows += [
                copied(copy_id=copy.pk, picture=picture, name=name, **whose)
                for picture, name in named.items()
                if re.fullmatch(r"[0-9a-f]{32}\.(?:png|jpg|webp)", picture)
            ]
    copied.objects.bulk_create(rows, batch_size=1000)
    # PostgreSQL would otherwise refuse to add the table's indexes.
    schema_editor.connection.check_constraints([copied._meta.db_table])


class Migration(migrations.Migration):
    dependencies = [
        ("decks", "0004_card_keys"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="CopiedPhoto",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("picture", models.CharField(db_index=True, max_length=100)),
                ("name", models.TextField()),
                ("family_key", models.CharField(db_index=True, max_length=200)),
                (
                    "collection",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="decks.collection",
                    ),
                ),
                (
                    "copy",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="photos",
                        to="decks.deckcopy",
                    ),
                ),
                (
                    "editor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.RunPython(list_photos, migrations.RunPython.noop),
    ]
