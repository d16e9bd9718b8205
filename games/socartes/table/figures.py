"""What a player's profile says of their SoCartes."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from games.rules.entries import Seat
from games.tables.game_app.figures import Figure, Moment

COUNTED = ("requests", "hits", "families", "lucky_draws")


def laid_by(moments: Sequence[Moment], seat: Seat) -> list[str]:
    return [e["family"] for e, _chosen in moments if e["type"] == "laid" and e["seat"] == seat]


def count(moments: Sequence[Moment], seat: Seat) -> dict[str, int]:
    own = [event for event, chosen in moments if chosen and event["seat"] == seat]
    hits = [event["hit"] for event in own if event["type"] == "asked"]
    return {
        "requests": len(hits),
        "hits": sum(hits),
        "families": len(laid_by(moments, seat)),
        "lucky_draws": sum(event["lucky"] for event in own if event["type"] == "drew"),
    }


def figures(sums: Mapping[str, int]) -> list[Figure]:
    return [
        Figure.share(_("Requests that hit"), sums["hits"], sums["requests"]),
        Figure.whole(_("Families laid"), sums["families"]),
        Figure.whole(_("Lucky draws"), sums["lucky_draws"]),
    ]
