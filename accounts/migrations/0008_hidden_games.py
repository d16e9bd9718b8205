from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_leaders_make_decks"),
    ]

    operations = [
        migrations.AddField(
            model_name="group",
            name="hidden_games",
            field=models.JSONField(default=list, editable=False),
        ),
    ]
