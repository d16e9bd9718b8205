"""What a player's profile says of their Soft poker."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from games.rules.entries import Seat
from games.rules.game import Game
from games.tables.game_app.figures import Figure, Moment

COUNTED = ("rounds", "rounds_won", "rounds_survived", "totals", "games", "chips")


def count(moments: Sequence[Moment], seat: Seat, end: Game) -> dict[str, int]:
    rounds = [e for e, _chosen in moments if e["type"] == "showdown" and e["hands"][seat]]
    return {
        "rounds": len(rounds),
        "rounds_won": sum(showdown["winner"] == seat for showdown in rounds),
        "rounds_survived": sum(showdown["eliminated"] != seat for showdown in rounds),
        "totals": sum(showdown["totals"][seat] for showdown in rounds),
        "games": 1,
        "chips": end.standing().scores[seat],
    }


def figures(sums: Mapping[str, int]) -> list[Figure]:
    return [
        Figure.whole(_("Rounds played"), sums["rounds"]),
        Figure.whole(_("Rounds won"), sums["rounds_won"]),
        Figure.whole(_("Rounds survived"), sums["rounds_survived"]),
        Figure.mean(_("Mean total"), sums["totals"], sums["rounds"]),
        Figure.mean(_("Mean chips at the end"), sums["chips"], sums["games"]),
    ]
