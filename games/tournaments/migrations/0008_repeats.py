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
    ]
