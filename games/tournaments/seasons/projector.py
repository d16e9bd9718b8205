"""A season on one screen, for a room. It is no player's, and polls to stay up to date."""

import time
from typing import Any

from django.urls import reverse

from accounts.models import Viewer
from games.tables.pages.addresses import JoinLink
from games.tournaments.models import Season, Tournament
from games.tournaments.pages.data import Names
from games.tournaments.pages.podium import podium_of
from games.tournaments.pages.screen import ROWS_SHOWN, list_items
from games.tournaments.seasons.data import SeasonData, cached_season, stamp_of
from games.tournaments.seasons.race import race_of
from games.tournaments.seasons.rows import counting_in_words, season_key, season_row

CLIMBERS_SHOWN = 4
NAMES_KEPT_SECONDS = 60  # a new name changes no tournament, so no stamp


class Projector:
    def __init__(self, season: Season, viewer: Viewer, origin: str) -> None:
        self.season, self.viewer, self.origin = season, viewer, origin
        live = season.tournaments.live().visible_to(viewer)
        self.coming = coming = next((one for one in live.by_date() if one.takes_entries), None)
        # Before the standings are read, so that no change falls in between.
        period = int(time.time() // NAMES_KEPT_SECONDS)
        date = f"{coming.id}-{coming.revision}" if coming else ""
        self.stamp = f"{stamp_of(season)}-{date}-{viewer.pk or 0}-{period}"

    def context(self) -> dict[str, Any]:
        data = cached_season(self.season)
        names, listed = Names(data, self.viewer), data.standings[:ROWS_SHOWN]
        rows = ({"row": season_row(row, names), "ranked": True, "wide": True} for row in listed)
        return {
            "season": self.season,
            "stamp": self.stamp,
            "runs": self.season.is_run_by(self.viewer),
            "played": len(data.evenings),
            "counting": counting_in_words(data),
            "as_announced": data.keeps_announced_places,
            "items": list_items("row", rows),
            "shown": len(listed),
            "more": len(data.standings) - len(listed),
            "key": season_key(listed),
            "race": race_of(data, names),
            "climbers": [(names(person), climb) for person, climb in climbers_of(data)],
            "coming": self.coming,
            "invitation": self.coming and self._invitation(self.coming),
            **podium_of(data.winners, names),
        }

    def _invitation(self, coming: Tournament) -> JoinLink:
        return JoinLink.to(coming.code, self.origin, reverse("join_tournament", args=[coming.code]))


def climbers_of(data: SeasonData) -> list[tuple[int, int]]:
    """Who gained most places by playing the latest tournament, and how many."""
    climbs = [
        (row.entrant, before - row.place)
        for row in data.standings
        if len(row.places) > 1 and row.results[-1]
        if row.place and (before := row.places[-2]) and before > row.place
    ]
    return sorted(climbs, key=lambda climb: -climb[1])[:CLIMBERS_SHOWN]
