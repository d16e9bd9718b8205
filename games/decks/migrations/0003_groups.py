import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_groups_and_devices"),
        ("decks", "0002_archives_and_jobs"),
    ]

    operations = [
        migrations.AddField(
            model_name="collection",
            name="group",
            field=models.ForeignKey(
                blank=True,
                help_text="Its members can browse, play and print it, even if it is not public.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="collections",
                to="accounts.group",
                verbose_name="group",
            ),
        ),
        migrations.AlterField(
            model_name="collection",
            name="public",
            field=models.BooleanField(
                default=False,
                help_text="Anyone can browse, play and print it. Otherwise only its owner and its group can.",
                verbose_name="public",
            ),
        ),
    ]
