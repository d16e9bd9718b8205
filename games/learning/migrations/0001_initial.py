import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import accounts.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0009_utc_offset"),
        ("decks", "0008_order_regardless_of_case"),
        ("tables", "0013_answers_and_starts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Checkpoint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("noted_to", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="DeckOfTheWeek",
            fields=[
                (
                    "group",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="deck_of_the_week",
                        serialize=False,
                        to="accounts.group",
                    ),
                ),
                ("family_keys", models.JSONField(default=list)),
                (
                    "asking",
                    models.CharField(
                        choices=[
                            ("name", "By its name"),
                            ("clue", "By its clue"),
                            ("pick", "By answer: pick among four"),
                            ("type", "By answer: type it"),
                        ],
                        default="pick",
                        max_length=10,
                    ),
                ),
                ("date", models.DateField(blank=True, null=True)),
                ("set_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="decks.collection",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SetRevision",
            fields=[
                (
                    "group",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="set_revision",
                        serialize=False,
                        to="accounts.group",
                    ),
                ),
                ("card_keys", models.JSONField()),
                ("set_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="decks.collection",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("question", models.CharField(max_length=64)),
                ("card_key", models.CharField(max_length=32)),
                ("name", models.TextField()),
                ("clue", models.TextField(blank=True)),
                ("given", models.TextField(blank=True)),
                ("right", models.BooleanField()),
                ("first_try", models.BooleanField()),
                (
                    "source",
                    models.CharField(
                        choices=[("table", "Table"), ("revision", "Revision")], max_length=10
                    ),
                ),
                ("answered_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("utc_offset", models.SmallIntegerField(default=0)),
                (
                    "person",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["person", "card_key"], name="learning_an_person__b40328_idx"
                    ),
                    models.Index(
                        fields=["person", "source", "answered_at", "card_key"],
                        name="learning_an_person__4ed43c_idx",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("person", "question"), name="one_answer_a_question"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("card", models.CharField(max_length=10)),
                ("number", models.PositiveIntegerField()),
                ("given", models.TextField(blank=True)),
                ("right", models.BooleanField()),
                ("version", models.PositiveIntegerField()),
                ("logged", models.BooleanField(default=False)),
                ("answered_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "person",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("logged", False)), fields=["table"], name="to_be_logged"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("table", "seat", "card", "number"), name="one_attempt_a_number"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Progress",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("card_key", models.CharField(max_length=32)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("not_seen", "Not seen"),
                            ("missed", "Missed"),
                            ("learning", "Being learnt"),
                            ("known", "Known"),
                        ],
                        max_length=10,
                    ),
                ),
                ("mistake", models.TextField(blank=True)),
                ("due", models.DateTimeField()),
                ("answered_at", models.DateTimeField()),
                (
                    "person",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="progress",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["person", "card_key", "state"],
                        name="learning_pr_person__f5bd4f_idx",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("person", "card_key"), name="one_progress_a_card"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=accounts.models.new_handle,
                        editable=False,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("as_team", models.BooleanField(default=False)),
                ("scope", models.CharField(blank=True, max_length=40)),
                ("typed", models.BooleanField(default=False)),
                ("must_type", models.BooleanField(default=False)),
                ("steps", models.JSONField()),
                ("done", models.PositiveSmallIntegerField(default=0)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("touched_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="decks.collection",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("person", "collection", "scope", "as_team"),
                        name="one_revision_a_scope",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="StudiedCollection",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("used_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="decks.collection",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="studied",
                        to="accounts.group",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("group", "collection"), name="studied_once_a_group"
                    )
                ],
            },
        ),
    ]
