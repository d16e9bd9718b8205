from django.apps.registry import Apps
from django.db import migrations, models


def keep_weekly(apps: Apps, schema_editor: object) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects
    tournaments.filter(weekly=True).update(repeats="weekly")


def restore_weekly(apps: Apps, schema_editor: object) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects
    tournaments.filter(repeats="weekly").update(weekly=True)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_seasons")]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="repeats",
            field=models.CharField(
                blank=True,
                choices=[
                    ("weekly", "Every week"),
                    ("fortnightly", "Every two weeks"),
                    ("monthly", "Every month"),
                    ("last", "Every month, in its last week"),
                ],
                default="",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="tournament", name="series_start", field=models.DateTimeField(null=True)
        ),
        migrations.AddField(
            model_name="tournament", name="skipped", field=models.BooleanField(default=False)
        ),
        migrations.RunPython(keep_weekly, restore_weekly),
        migrations.RemoveField(model_name="tournament", name="weekly"),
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
                    ("season_full", "Season Full"),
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
