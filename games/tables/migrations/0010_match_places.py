from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0009_namesakes_and_next_teams")]

    operations = [
        migrations.AddField(
            model_name="result", name="match_places", field=models.JSONField(null=True)
        ),
    ]
