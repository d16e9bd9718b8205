"""Finding a tournament, and cancelling it. Everything else is its organiser's to do."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.admin.base import ReadOnlyAdmin, person_of
from accounts.admin.lists import moment
from games.tournaments.actions.organising import cancel
from games.tournaments.models import LIVE, Tournament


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
