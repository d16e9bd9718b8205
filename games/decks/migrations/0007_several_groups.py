from typing import Any

from django.db import migrations, models


def keep_links(apps: Any, schema_editor: Any) -> None:
    collections = apps.get_model("decks", "Collection")
    link = collections.groups.through
    given = collections.objects.exclude(group=None).values_list("pk", "group")
    link.objects.bulk_create(link(collection_id=pk, group_id=group) for pk, group in given)


def keep_first_link(apps: Any, schema_editor: Any) -> None:
    collections = apps.get_model("decks", "Collection")
    links = collections.groups.through.objects.filter(collection=models.OuterRef("pk"))
    collections.objects.update(group=models.Subquery(links.order_by("pk").values("group")[:1]))


class Migration(migrations.Migration):
    dependencies = [("decks", "0006_any_language")]

    operations = [
        migrations.AddField(
            model_name="collection",
            name="groups",
            field=models.ManyToManyField(
                blank=True, related_name="collections", to="accounts.group", verbose_name="groups"
            ),
        ),
        migrations.RunPython(keep_links, keep_first_link),
        migrations.RemoveField(model_name="collection", name="group"),
        migrations.AlterField(
            model_name="collection",
            name="public",
            field=models.BooleanField(
                default=False,
                help_text="Anyone can browse, play and print it. Otherwise only its owner and its groups can.",
                verbose_name="public",
            ),
        ),
    ]
