from typing import Any

from django.db import migrations
from django.db.models import Q


def count_again(apps: Any, schema_editor: Any) -> None:
    """Games in which a bot stood in for someone are left for the sweep, which mends their credits."""
    seats = apps.get_model("tables", "Seat").objects.filter(Q(replaced=True) | Q(called=True))
    apps.get_model("stats", "CountedGame").objects.filter(table__in=seats.values("table")).delete()
    apps.get_model("stats", "Ledger").objects.update(swept_to=None, full_sweep_at=None)


class Migration(migrations.Migration):
    dependencies = [("stats", "0002_faster_profiles"), ("tables", "0008_outages")]

    operations = [migrations.RunPython(count_again, migrations.RunPython.noop)]
