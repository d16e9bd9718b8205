from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0013_answers_and_starts"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="unhurried",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="caught_up",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
