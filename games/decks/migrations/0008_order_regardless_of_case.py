from django.db import migrations

import accounts.sorting


class Migration(migrations.Migration):
    dependencies = [
        ("decks", "0007_several_groups"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="collection",
            options={
                "ordering": [accounts.sorting.Folded("name"), "pk"],
                "verbose_name": "collection",
                "verbose_name_plural": "collections",
            },
        ),
    ]
