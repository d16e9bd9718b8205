import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_groups_and_devices"),
    ]

    operations = [
        migrations.AddField(
            model_name="device",
            name="set_up_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="membership",
            name="leads_since",
            field=models.DateTimeField(editable=False, null=True),
        ),
    ]
