from django.db import migrations, models


class Migration(migrations.Migration):
    """The model is renamed, and its table keeps its name."""

    dependencies = [("tournaments", "0005_teams_at_devices")]

    operations = [
        migrations.AlterModelTable("act", "tournaments_act"),
        migrations.RenameModel("Act", "LogLine"),
        migrations.RenameField("logline", "deed", "kind"),
        migrations.AlterField(
            "logline",
            "tournament",
            models.ForeignKey("tournaments.tournament", models.CASCADE, related_name="log"),
        ),
        migrations.AlterField(
            "logline",
            "entry",
            models.ForeignKey("tournaments.entry", models.RESTRICT, null=True, related_name="log"),
        ),
    ]
