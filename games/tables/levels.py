"""Which bots a person is offered."""

from accounts.models import Viewer
from games.tables.models import Seat, Table

LADDER = ("easy", "normal", "expert")


def usual_level(viewer: Viewer, game: str) -> str:
    """That of the last bots that they chose to meet. A newcomer starts on the lowest rung."""
    if not viewer.is_authenticated:
        return LADDER[0]
    chosen = Table.objects.filter(host=viewer, game=game, managed_by="", started_at__isnull=False)
    met = Seat.objects.filter(table__in=chosen, level__in=LADDER)
    return met.order_by("-table__started_at").values_list("level", flat=True).first() or LADDER[0]


def level_beside(level: str, rungs: int) -> str:
    """The level so many rungs higher, if there is one. Random play is below them all."""
    rung = (LADDER.index(level) if level in LADDER else -1) + rungs
    return LADDER[rung] if level and 0 <= rung < len(LADDER) else ""
