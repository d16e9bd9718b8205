from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0009_season_places"),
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
                    ("series_ended", "Series Ended"),
                    ("deserted", "Deserted"),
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
    ]
