"""All that a tournament's live pages show, read once for all of them."""

from functools import cached_property

from accounts.models import Reach, Viewer
from games.tables.live.overviews import Readings
from games.tournaments.models import Phase, Tournament
from games.tournaments.pages.data import Names, cached_data, hidden_in
from games.tournaments.pages.rows import Progress

LOG_LINES_SHOWN = 4

_snapshots: Readings["Snapshot | None"] = Readings(64)


class Snapshot:
    """A tournament's data, latest log lines and tables' progress, the same for every viewer."""

    def __init__(self, tournament: Tournament) -> None:
        data = cached_data(tournament)
        if len(data.rounds) < tournament.round_number:  # one was voided since its row was read
            data = cached_data(tournament := Tournament.objects.get(pk=tournament.pk))
        self.tournament, self.data = tournament, data
        # As far as its own row says, should the rounds read since be further on.
        self.rounds = self.data.rounds[: tournament.round_number]
        self.log = list(tournament.log.select_related("by").reverse()[:LOG_LINES_SHOWN])
        following = Tournament.objects.next_after(tournament)
        self.following = (
            following.values_list("code", "starts_at").first() if tournament.repeats else None
        )
        self._hidden: dict[tuple[tuple[str, ...], bool], frozenset[int]] = {}
        playing = tournament.phase == Phase.PLAYING
        progress = self.progress.checksum if playing else 0
        # Two snapshots with the same edition show the same.
        self.edition = tournament.revision, self.data.serial, self.following, progress

    def names_for(self, viewer: Viewer, reach: Reach) -> Names:
        if (key := (reach.closed, self.tournament.group_id in reach.led)) not in self._hidden:
            self._hidden[key] = hidden_in(self.tournament, reach)
        return Names(self.data, viewer, self._hidden[key])

    @cached_property
    def progress(self) -> Progress:
        return Progress(self.data, len(self.rounds))


def known_snapshot(tournament_id: str, since: float) -> Snapshot | None:
    """A cached snapshot begun after `since`, if there is one. Makes no query."""
    return _snapshots.known(tournament_id, since)


def snapshot_since(tournament_id: str, since: float, revision: int = 0) -> Snapshot | None:
    """A snapshot begun after `since`, at `revision` or later. `None` if there is no such id."""

    def read() -> Snapshot | None:
        found = Tournament.objects.select_related("group").filter(pk=tournament_id).first()
        return Snapshot(found) if found else None

    known = known_snapshot(tournament_id, since)
    fits = known and known.tournament.revision >= revision
    return known if fits else _snapshots.take(tournament_id, read)
