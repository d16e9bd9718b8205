from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    """The models are renamed, and their tables keep their names."""

    dependencies = [("stats", "0003_games_never_sat_in")]

    operations = [
        migrations.AlterModelTable("ledger", "stats_ledger"),
        migrations.RenameModel("Ledger", "Checkpoint"),
        migrations.AlterModelTable("tally", "stats_tally"),
        migrations.RenameModel("Tally", "MonthlyTotal"),
        migrations.AlterField(
            "monthlytotal",
            "person",
            models.ForeignKey(
                settings.AUTH_USER_MODEL,
                models.CASCADE,
                db_index=False,
                related_name="monthly_totals",
            ),
        ),
    ]
