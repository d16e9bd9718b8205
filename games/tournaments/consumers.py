"""The socket that keeps a tournament's page up to date."""

from games.tables.consumers import REST_SECONDS, OverviewConsumer
from games.tables.parts import Page
from games.tournaments.actions.changes import tournament_group
from games.tournaments.models import Phase, Tournament
from games.tournaments.screen import Screen

# So that a thousand pages, each drawn in turn, leave most of a core to the games.
REST_SECONDS_AN_ENTRANT = 0.025


class TournamentConsumer(OverviewConsumer):
    _watching_tables = False
    _revision = -1

    @property
    def tournament_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["tournament_id"])[:32]

    def page_groups(self) -> list[str]:
        return [tournament_group(self.tournament_id)]

    def page(self) -> Page | None:
        visible = Tournament.objects.visible_to(self.viewer).select_related("group")
        if not (tournament := visible.filter(pk=self.tournament_id).first()):
            return None
        if tournament.revision == self._revision and tournament.phase != Phase.PLAYING:
            return self.shown
        self._revision = tournament.revision
        screen = Screen(tournament, self.viewer, self.origin, self.wide)
        # Moves are announced to no tournament. Players' pages learn of them at each heartbeat.
        oversees = self.wide or screen.runs
        self._watching_tables = screen.playing and oversees
        crowd = 0 if oversees else len(screen.record.entrants)
        self.rest_seconds = max(REST_SECONDS, crowd * REST_SECONDS_AN_ENTRANT)
        page = screen.page()
        if not self.shown and screen.stamp == self.query.get("stamp"):
            self.shown = page  # it has just loaded: nothing is swapped under a finger
        return page

    def keeps_changing(self) -> bool:
        return self._watching_tables
