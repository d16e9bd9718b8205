"""A table's terms, a few words each."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.tables.game_app import Setup, game_apps
from games.tables.models import Pace, Table
from games.tables.players import LEVEL_NAMES


def summary_of(table: Table, setup: Setup) -> list[str]:
    game_app = game_apps()[table.game]
    lines = game_app.summary(setup)
    if table.match_length > 1:
        lines.append(_("A match of %(count)d games") % {"count": table.match_length})
    if not table.unhurried:
        lines.append(clock_in_words(table.clock))
    if game_app.offers_history:
        lines.append(_("Whole history") if table.whole_history else _("Short history"))
    if table.bots_level:
        lines.append(_("Bots’ level: %(level)s") % {"level": LEVEL_NAMES[table.bots_level].lower()})
        lines.append(_("Bots’ pace: %(pace)s") % {"pace": Pace(table.pace).label.lower()})
    public = _("Open to the whole group") if table.group else _("Public table")
    return [*lines, public if table.public else _("Private table"), *marks_of(table)]


def clock_in_words(seconds: int | None) -> str:
    if not seconds:
        return _("No clock")
    words = ngettext("%(count)d second a move", "%(count)d seconds a move", seconds)
    return words % {"count": seconds}


def marks_of(table: Table) -> list[str]:
    """Labels for what sets a table apart: unhurried, rated, practice, tournament or group."""
    return [
        *([_("Unhurried table")] if table.unhurried else []),
        *([_("Rated game")] if table.rated else []),
        *([_("Practice table")] if table.practice else []),
        *([_("Tournament")] if table.is_managed else []),
        *([table.group.name] if table.group else []),
    ]
