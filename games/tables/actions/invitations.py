"""Invitations, with which a leader admits one outsider to one table of a closed group."""

from django.utils.translation import gettext as _

from accounts.models import Reach, User, Viewer
from games.tables.actions.changes import locked
from games.tables.actions.seating import join, require_room
from games.tables.admission import require_admitted
from games.tables.models import Invitation, Table
from games.tables.refusals import Forbidden, Refusal


def may_invite(table: Table, viewer: Viewer) -> bool:
    return bool(table.group and table.group.closed and table.group_id in Reach.of(viewer).led)


def invite_outsider(table_id: str, leader: User) -> Invitation:
    with locked(table_id) as table:
        if not may_invite(table, leader):
            raise Forbidden(_("Only a leader of the table’s closed group can invite someone."))
        require_room(table)
        return Invitation.objects.create(table=table)


def require_valid(invitation: Invitation, table: Table, viewer: Viewer) -> None:
    if invitation.used_by_id:
        raise Refusal(_("This invitation has already been used. Ask for a new one."))
    require_room(table)
    require_admitted(table, [viewer], invited=True)


def accept(invitation: Invitation, person: User) -> None:
    with locked(invitation.table_id) as table:
        invitation.refresh_from_db()
        if not table.seat_of(person):
            require_valid(invitation, table, person)
            Invitation.objects.filter(pk=invitation.pk).update(used_by=person)
            join(table.id, person)
