from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_hidden_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="utc_offset",
            field=models.SmallIntegerField(default=0, editable=False),
        ),
    ]
