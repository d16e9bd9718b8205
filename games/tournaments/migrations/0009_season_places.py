import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0008_repeats"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="logline",
            name="kind",
            field=models.CharField(
                choices=[
                    ("changed", "Changed"),
                    ("paused", "Paused"),
                    ("resumed", "Resumed"),
                    ("moved", "Moved"),
                    ("skipped", "Skipped"),
                    ("started", "Started"),
                    ("stopped", "Stopped"),
                    ("settled", "Settled"),
                    ("corrected", "Corrected"),
                    ("added", "Added"),
                    ("removed", "Removed"),
                    ("refused", "Refused"),
                    ("present", "Present"),
                    ("disqualified", "Disqualified"),
                    ("requalified", "Requalified"),
                    ("ended", "Ended"),
                    ("voided", "Voided"),
                    ("cancelled", "Cancelled"),
                    ("dropped", "Dropped"),
                    ("timed_out", "Timed Out"),
                    ("too_few", "Too Few"),
                    ("forgotten", "Forgotten"),
                    ("lots", "Lots"),
                    ("no_cards", "No Cards"),
                ],
                max_length=20,
            ),
        ),
        migrations.CreateModel(
            name="SeasonPlace",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveSmallIntegerField()),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="places",
                        to="tournaments.season",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("season", "person"), name="one_place_a_season")
                ],
            },
        ),
    ]
