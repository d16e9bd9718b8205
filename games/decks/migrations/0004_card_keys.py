from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import games.decks.models


def give_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    connection, cards = schema_editor.connection, apps.get_model("decks", "Card").objects
    keys = [(games.decks.models.new_key(), pk) for pk in cards.values_list("pk", flat=True)]
    with connection.cursor() as cursor:  # `bulk_update` takes seconds over thousands of rows
        cursor.executemany('UPDATE decks_card SET "key" = %s WHERE id = %s', keys)
    # While a backup is restored, PostgreSQL would otherwise refuse to alter the table.
    connection.check_constraints(["decks_card"])


class Migration(migrations.Migration):
    dependencies = [("decks", "0003_groups")]

    operations = [
        migrations.AddField(
            model_name="card",
            name="key",
            field=models.CharField(default="", editable=False, max_length=32),
        ),
        migrations.RunPython(give_keys, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="card",
            name="key",
            field=models.CharField(
                default=games.decks.models.new_key, editable=False, max_length=32, unique=True
            ),
        ),
    ]
