"""`tablee rebuild_stats`: every figure, worked out again from the games and the answers."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.commands import TableeCommand
from games.learning import upkeep as learning
from games.site.actions import prepare_site
from games.stats.actions.upkeep import rebuild


class Command(TableeCommand):
    purpose = gettext_noop(
        "Works out again the stats, the ratings and the cards known. The server may be running."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_site()
        self.percent = 0
        rebuilt = rebuild(self.show_progress)
        report = _("Games: %(games)d. Rated: %(rated)d. Added or corrected: %(corrected)d.")
        self.stdout.write(report % rebuilt._asdict())
        if people := learning.rebuild():
            self.stdout.write(
                _("People whose answers were read again: %(people)d.") % {"people": people}
            )

    def show_progress(self, done: int, total: int) -> None:
        if (percent := done * 20 // total * 5) > self.percent:
            self.percent = percent
            self.stderr.write(_("%(percent)d%%") % {"percent": percent}, style_func=str)
