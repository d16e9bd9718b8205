from django.db import migrations, models


class Migration(migrations.Migration):
    """The model is renamed, and its table keeps its name."""

    dependencies = [("tables", "0011_managed_by_and_device_owner")]

    operations = [
        migrations.AlterModelTable("pass", "tables_pass"),
        migrations.RenameModel("Pass", "Invitation"),
        migrations.AlterField(
            "invitation",
            "table",
            models.ForeignKey("tables.table", models.CASCADE, related_name="invitations"),
        ),
    ]
