from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F


def copy_places(apps: Apps, schema_editor: object) -> None:
    """To the last game of each match that has been counted, whose seats have moved on."""
    placings = apps.get_model("tournaments", "Placing").objects.filter(meeting__done=True)
    results = apps.get_model("tables", "Result").objects
    last = results.filter(table__match_game__gt=1, table__match_game=F("table__match_length"))
    matches = last.exclude(table__hall="").values_list("pk", "table__opener", "table__match_game")
    for pk, opener, games in list(matches):
        seats = placings.filter(meeting__table=opener).order_by("seat")
        if places := list(seats.values_list("place", flat=True)):
            moved_on = (games - 1) % len(places)
            results.filter(pk=pk).update(match_places=places[moved_on:] + places[:moved_on])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_podiums"), ("tables", "0010_match_places")]

    operations = [migrations.RunPython(copy_places, migrations.RunPython.noop)]
