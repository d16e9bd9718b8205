from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_any_language"),
    ]

    operations = [
        migrations.AddField(
            model_name="siterules",
            name="decks_allowed",
            field=models.BooleanField(
                default=True, verbose_name="leaders of groups can make decks"
            ),
        ),
    ]
