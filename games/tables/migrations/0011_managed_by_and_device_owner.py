from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models


def name_managers(apps: Apps, schema_editor: object) -> None:
    """Only tournaments have had a return address so far, and it ends with their id."""
    tables = apps.get_model("tables", "Table").objects
    for url in set(tables.exclude(return_url="").values_list("return_url", flat=True)):
        tournament_id = url.rstrip("/").rpartition("/")[2]
        tables.filter(return_url=url).update(managed_by=f"tournament:{tournament_id}")


class Migration(migrations.Migration):
    # The second reads `hall`, so it must run before that is renamed.
    dependencies = [("tables", "0010_match_places"), ("tournaments", "0004_match_places")]

    operations = [
        migrations.RenameField("seat", "keeper", "device_owner"),
        migrations.AlterField(
            "seat",
            "device_owner",
            models.ForeignKey(
                settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
            ),
        ),
        migrations.RenameField("table", "hall", "return_url"),
        migrations.AddField("table", "managed_by", models.CharField(blank=True, max_length=100)),
        migrations.RunPython(name_managers, migrations.RunPython.noop),
    ]
