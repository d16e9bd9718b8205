"""The socket that keeps a tournament's page up to date."""

from games.tables.live.overviews import REST_SECONDS, OverviewConsumer
from games.tournaments.actions.changes import tournament_group
from games.tournaments.models import Tournament
from games.tournaments.pages.screen import Screen
from games.tournaments.pages.snapshots import Snapshot, known_snapshot, snapshot_since


class TournamentConsumer(OverviewConsumer):
    _edition: object = None
    _access: object = None  # the facts on which the viewer was last allowed to see it
    _oversees = _playing = False

    @property
    def tournament_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["tournament_id"])[:32]

    def page_groups(self) -> list[str]:
        return [tournament_group(self.tournament_id)]

    def is_current(self, since: float) -> bool:
        snapshot = known_snapshot(self.tournament_id, since)
        return snapshot is not None and snapshot.edition == self._edition

    def changes(self, since: float) -> str | None:
        assert self.reach
        snapshot = snapshot_since(self.tournament_id, since)
        if not (snapshot and self._may_see(snapshot)):
            return None
        screen = Screen(snapshot, self.viewer, self.reach, self.origin, self.wide)
        self._edition, self._playing = snapshot.edition, screen.playing
        self._oversees = self.wide or screen.runs
        page = screen.page()
        if not self.shown and screen.stamp == self.query.get("stamp"):
            self.shown = page  # it has just loaded: nothing is swapped under a finger
        shown = self.shown
        if shown and (shown.parts[:-1], shown.context) == (page.parts[:-1], page.context):
            return ""  # only the time in its metadata would be new
        return self.turn_to(page)

    def _may_see(self, snapshot: Snapshot) -> bool:
        tournament, entry = snapshot.tournament, snapshot.data.entry_of.get(self.viewer.pk or 0)
        access = self.reach, tournament.access, tournament.group_id, tournament.organiser_id, entry
        if access != self._access:
            if not Tournament.objects.visible_to(self.viewer, self.reach).contains(tournament):
                return False
            self._access = access
        return True

    def keeps_changing(self) -> bool:
        """Moves notify no tournament, so organisers' pages poll. Others wait for a heartbeat."""
        return self._oversees and self._playing

    def rest_seconds(self) -> float:
        return REST_SECONDS if self._oversees else super().rest_seconds()
