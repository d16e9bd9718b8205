"""Cancelling a tournament, or deleting a season. Everything else is its organiser's to do."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.admin.base import ReadOnlyAdmin, person_of
from accounts.admin.lists import moment
from games.tournaments.actions.organising import cancel
from games.tournaments.models import LIVE, Season, Tournament
from games.tournaments.seasons.actions import delete_season


@admin.register(Tournament)
class TournamentAdmin(ReadOnlyAdmin):
    list_display = ["name", "code", "organised_by", "phase", "last_change"]
    list_filter = ["phase"]
    list_select_related = ["organiser"]
    search_fields = ["name", "code", "organiser__username"]
    ordering = ["-changed_at"]
    actions = ["call_off"]
    warnings = {"call_off": _("The games under way stop for everyone. This cannot be undone.")}

    @admin.action(description=_("Cancel these tournaments"), permissions=["view"])
    def call_off(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        live = list(tournaments.filter(phase__in=LIVE))
        for tournament in live:
            cancel(tournament.id, person_of(request))
        message = ngettext(
            "%(count)d tournament was cancelled.",
            "%(count)d tournaments were cancelled.",
            len(live),
        )
        self.message_user(request, message % {"count": len(live)})

    @admin.display(description=_("organiser"))
    def organised_by(self, tournament: Tournament) -> Any:
        return tournament.organiser or "–"

    @admin.display(description=_("last change"), ordering="changed_at")
    def last_change(self, tournament: Tournament) -> str:
        return moment(tournament.changed_at)


@admin.register(Season)
class SeasonAdmin(ReadOnlyAdmin):
    list_display = ["name", "organised_by", "made_for", "ended"]
    list_select_related = ["organiser", "group"]
    search_fields = ["name", "organiser__username", "group__name"]
    ordering = ["-created_at"]
    actions = ["remove"]
    warnings = {"remove": _("Their standings go for good. Their tournaments stay.")}

    @admin.action(description=_("Delete these seasons"), permissions=["view"])
    def remove(self, request: HttpRequest, seasons: QuerySet[Season]) -> None:
        ids = list(seasons.values_list("pk", flat=True))
        for season_id in ids:
            delete_season(season_id, person_of(request))
        message = ngettext(
            "%(count)d season was deleted.", "%(count)d seasons were deleted.", len(ids)
        )
        self.message_user(request, message % {"count": len(ids)})

    @admin.display(description=_("organiser"))
    def organised_by(self, season: Season) -> Any:
        return season.organiser or "–"

    @admin.display(description=_("group"))
    def made_for(self, season: Season) -> Any:
        return season.group or "–"

    @admin.display(description=_("end"), ordering="ended_at")
    def ended(self, season: Season) -> str:
        return moment(season.ended_at) if season.ended_at else "–"
