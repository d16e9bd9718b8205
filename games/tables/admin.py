"""Finding a table, reading its log, and ending it. Nothing else about it can be changed."""

import json
from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop, ngettext

from accounts.admin.base import ReadOnlyAdmin, person_of
from games.rules.errors import RuleError
from games.tables.actions.upkeep import end_table
from games.tables.game_app import Setup, game_apps, seat_label
from games.tables.models import OPEN, Chooser, Status, Table
from games.tables.players import players_at
from games.tables.storage.histories import history_of

STATUS_NAMES = {
    Status.WAITING: _("Waiting for players"),
    Status.PLAYING: _("Under way"),
    Status.FINISHED: _("Played to the end"),
    Status.ABANDONED: _("Closed"),
}
CHOOSER_NAMES = {
    Chooser.PERSON: _("a person"),
    Chooser.BOT: _("a bot"),
    Chooser.CLOCK: _("the clock"),
    Chooser.CHANCE: _("chance"),
}


class StatusFilter(admin.SimpleListFilter):
    title, parameter_name = _("state"), "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return list(STATUS_NAMES.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Table]) -> QuerySet[Table]:
        return queryset.filter(status=self.value()) if self.value() in Status.values else queryset


class GameFilter(admin.SimpleListFilter):
    title, parameter_name = _("game"), "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return [(name, game_app.title) for name, game_app in game_apps().items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Table]) -> QuerySet[Table]:
        return queryset.filter(game=self.value()) if self.value() in game_apps() else queryset


@admin.register(Table)
class TableAdmin(ReadOnlyAdmin):
    list_display = ["join_code", "title", "people", "state", "last_change"]
    list_filter = [StatusFilter, GameFilter]
    search_fields = ["id", "code", "seats__user__display_name", "seats__user__username"]
    ordering = ["-changed_at"]
    actions = ["end"]
    warnings = {"end": _("The game stops for everyone, with no result. This cannot be undone.")}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return Table.objects.with_players()

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        return lookup in ("status", "game")  # a filter on the log would be a way to peek

    def render_change_form(
        self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any
    ) -> Any:
        table: Table = kwargs["obj"]
        is_open = table.status in OPEN
        log = [
            (m.number + 1, m.played_at, CHOOSER_NAMES[Chooser(m.chosen_by)], json.dumps(m.entry))
            for m in ([] if is_open else table.log.all())
        ]
        context["seats"] = [(seat_label(player.number), player) for player in players_at(table)]
        context["legend"] = game_apps()[table.game].legend(Setup.of(table))
        context |= {"is_open": is_open, "log": log, "story": _story(table) if is_open else []}
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.action(description=_("End these tables"), permissions=["view"])
    def end(self, request: HttpRequest, tables: QuerySet[Table]) -> None:
        ended = [table for table in tables if end_table(table.id, person_of(request))]
        for table in ended:
            self.log_change(request, table, gettext_noop("Ended by an administrator."))
        message = ngettext("%(count)d table was ended.", "%(count)d tables were ended.", len(ended))
        self.message_user(request, message % {"count": len(ended)})

    @admin.display(description=_("code"), ordering="code")
    def join_code(self, table: Table) -> str:
        return table.code

    @admin.display(description=_("game"), ordering="game")
    def title(self, table: Table) -> str:
        return str(game_apps()[table.game].title)

    @admin.display(description=_("players"))
    def people(self, table: Table) -> str:
        return ", ".join(player.name for player in players_at(table))

    @admin.display(description=_("state"), ordering="status")
    def state(self, table: Table) -> str:
        return str(_("Paused") if table.paused else STATUS_NAMES[Status(table.status)])

    @admin.display(description=_("last change"), ordering="changed_at")
    def last_change(self, table: Table) -> str:
        if timezone.now() - table.changed_at < timedelta(minutes=1):
            return str(_("just now"))
        return _("%(time)s ago") % {"time": timesince(table.changed_at, depth=1)}


def _story(table: Table) -> list[str]:
    """What any spectator knows."""
    try:
        history = history_of(table)
        return game_apps()[table.game].story(history.game, history.seen_by(None))
    except RuleError:  # which is one way for a table to be stuck
        return [str(_("This log does not replay."))]
