from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("decks", "0005_copied_photos"),
    ]

    operations = [
        migrations.AlterField(
            model_name="collection",
            name="language",
            field=models.CharField(max_length=10, verbose_name="language"),
        ),
    ]
