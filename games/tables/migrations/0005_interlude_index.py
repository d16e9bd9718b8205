from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_leaders"),
        ("decks", "0003_groups"),
        ("tables", "0004_groups_and_ratings"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["interlude"], name="tables_tabl_interlu_3bb040_idx"),
        ),
    ]
