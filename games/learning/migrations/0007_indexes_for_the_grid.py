from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("learning", "0006_no_count_of_misses"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="answer",
            name="learning_an_person__7b7499_idx",
        ),
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(
                fields=["person", "source", "answered_at", "card_key"],
                name="learning_an_person__4ed43c_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="progress",
            index=models.Index(
                fields=["person", "card_key", "state"], name="learning_pr_person__f5bd4f_idx"
            ),
        ),
    ]
