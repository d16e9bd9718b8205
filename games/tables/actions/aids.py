"""What the coach gives to each seat of a practice table."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.tables.actions.changes import locked, publish, require_host, seat_numbered
from games.tables.game_app import game_apps
from games.tables.models import AIDS, OPEN
from games.tables.refusals import Refusal


def give_aid(table_id: str, host: User, number: int, aid: str, given: bool) -> None:
    """Before the deal or during play. Every page shows it."""
    with locked(table_id) as table:
        require_host(table, host)
        if not table.practice:
            raise Refusal(_("The coach only helps at a practice table."))
        if table.status not in OPEN:
            raise Refusal(_("The game is over."))
        seat = seat_numbered(table, number)
        of_use = aid != "notebook" or game_apps()[table.game].has_notebook
        if not (seat.user_id and aid in AIDS and of_use):
            raise Refusal(_("The coach cannot give that to this seat."))
        setattr(seat, aid, given)
        seat.save(update_fields=[aid])
        publish(table)
