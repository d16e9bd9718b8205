import secrets

from django.apps.registry import Apps
from django.db import migrations, models


def seed_lots(apps: Apps, schema_editor: object) -> None:
    """Only where a cut is still to come. One that is over stays as it was made."""
    rounds = apps.get_model("tournaments", "Round").objects
    for one in rounds.filter(tournament__phase__in=["playing", "resting"]):
        rounds.filter(pk=one.pk).update(seed=secrets.randbits(63))


def date_early_starts(apps: Apps, schema_editor: object) -> None:
    """Those that were started by hand had kept their planned date."""
    tournaments = apps.get_model("tournaments", "Tournament").objects
    starts = apps.get_model("tournaments", "Act").objects.filter(deed="started", details__round=1)
    for act in starts.filter(
        tournament__starts_at__gt=models.F("at"), tournament__round_number__gt=0
    ):
        started = tournaments.filter(pk=act.tournament_id)
        started.update(planned_at=models.F("starts_at"), starts_at=act.at)


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0002_changed_terms"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="disqualified",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="namesake",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="round",
            name="seed",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="ending",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="planned_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="short_of_cards",
            field=models.BooleanField(default=False),
        ),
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
        migrations.AlterField(
            model_name="entry",
            name="state",
            field=models.CharField(
                choices=[
                    ("in", "In"),
                    ("asking", "Asking"),
                    ("missing", "Missing"),
                    ("withdrawn", "Withdrawn"),
                    ("removed", "Removed"),
                    ("refused", "Refused"),
                ],
                default="in",
                max_length=10,
            ),
        ),
        migrations.RunPython(seed_lots, migrations.RunPython.noop),
        migrations.RunPython(date_early_starts, migrations.RunPython.noop),
    ]
