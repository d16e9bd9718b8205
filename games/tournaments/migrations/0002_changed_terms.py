from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="act",
            name="deed",
            field=models.CharField(
                choices=[
                    ("changed", "Changed"),
                    ("paused", "Paused"),
                    ("resumed", "Resumed"),
                    ("started", "Started"),
                    ("stopped", "Stopped"),
                    ("settled", "Settled"),
                    ("corrected", "Corrected"),
                    ("added", "Added"),
                    ("removed", "Removed"),
                    ("ended", "Ended"),
                    ("cancelled", "Cancelled"),
                    ("dropped", "Dropped"),
                    ("timed_out", "Timed Out"),
                    ("too_few", "Too Few"),
                    ("forgotten", "Forgotten"),
                ],
                max_length=10,
            ),
        ),
    ]
