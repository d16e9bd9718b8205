"""What players do: entering, saying that they are there, and leaving."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.groups.teams import MAX_TEAM
from accounts.models import User
from games.tables.actions import managing
from games.tables.refusals import Forbidden, Refusal
from games.tournaments.actions.changes import locked, publish, require_live, tables_in_play
from games.tournaments.admission import may_play, require_admitted
from games.tournaments.entrants import next_namesake_number
from games.tournaments.models import MAX_ENTRANTS, SHUT_OUT, Entry, Phase, Player, State, Tournament


def entry_of(tournament: Tournament, person: User) -> Entry | None:
    return tournament.entries.filter(players__person=person).first()


def enter(tournament_id: str, person: User, teammates: Sequence[User] = ()) -> None:
    """Enters a team, or asks the organiser once entry has closed.

    The caller has checked that `person` sees the tournament, or has its code.
    """
    with locked(tournament_id) as tournament:
        if entry_of(tournament, person):
            return
        require_admitted(tournament, [person, *teammates])
        for teammate in teammates:
            if entry_of(tournament, teammate):
                message = _("%(name)s has already entered this tournament.")
                raise Refusal(message % {"name": teammate.display_name})
        state = State.IN if tournament.takes_entries else State.ASKING
        add_entry(tournament, [person, *teammates], state)
        publish(tournament)


def add_entry(tournament: Tournament, team: Sequence[User], state: State) -> Entry:
    if tournament.entries.count() >= MAX_ENTRANTS:
        raise Refusal(_("A tournament takes %(count)d entrants at most.") % {"count": MAX_ENTRANTS})
    number = next_namesake_number(tournament, team)
    entry = Entry.objects.create(tournament=tournament, state=state, ready=True, namesake=number)
    _enrol(entry, team)
    return entry


def _enrol(entry: Entry, team: Sequence[User]) -> None:
    Player.objects.bulk_create(
        Player(tournament_id=entry.tournament_id, entry=entry, person=person) for person in team
    )


def stay_in(tournament_id: str, person: User) -> None:
    """Says Ready for the next round, which also undoes an absence or a withdrawal."""
    with locked(tournament_id) as tournament:
        entry = _own_entry(tournament, person)
        if entry.state in (*SHUT_OUT, State.ASKING):
            raise Refusal(_("Only the organiser can let you in."))
        if not may_play(tournament, person):
            raise Forbidden(_("You cannot play in this tournament any more."))
        entry.state, entry.ready = State.IN, True
        entry.save()
        publish(tournament)


def withdraw(tournament_id: str, person: User) -> None:
    """Withdraws the person's whole team, which keeps its points."""
    with locked(tournament_id) as tournament:
        entry = _own_entry(tournament, person)
        if entry.state not in SHUT_OUT:
            for table_id in tables_in_play(tournament, entry):
                for player in entry.people:
                    managing.give_to_bot(table_id, player, for_good=False)
            _withdraw_or_delete(entry)
            publish(tournament)


def review(tournament_id: str, people: Sequence[int]) -> None:
    """Withdraws those who may no longer play, after their accounts or groups have changed."""
    with locked(tournament_id) as tournament:
        if tournament.is_live:
            for entry in tournament.entries.filter(players__person__in=people).distinct():
                if entry.state not in SHUT_OUT and not team_of(tournament, entry):
                    _withdraw_or_delete(entry)
        publish(tournament)  # even a past one shows their names


def follow_device(tournament_id: str, before: Sequence[User], after: Sequence[User]) -> None:
    """Makes a team those who are now at its device, as long as one of its entrants is there.

    If none is, it is left alone: pupils may enter in turn on one tablet. Once the tournament has
    started, only its games change hands. Its points and its diploma stay with those who entered.
    """
    with locked(tournament_id) as tournament:
        entering = tournament.phase == Phase.ENTERING
        there = [person for person in after if person in before or not entering]
        entries = tournament.entries.filter(players__person__in=there)
        entry = (entries.filter(state=State.IN) if entering else entries).first()
        if not (entry and tournament.is_live):
            return
        team = [p for p in players_of(tournament, entry) if p in after or p not in before]
        team += [
            person
            for person in after
            if person not in team
            and may_play(tournament, person)
            and entry_of(tournament, person) in (None, entry)
        ]
        if len(team) > MAX_TEAM:  # those at the device come first
            team = sorted(team, key=lambda person: person not in after)[:MAX_TEAM]
        if not entering:
            _deal_to(tournament, entry, team)
        elif team != entry.people:
            entry.players.all().delete()
            entry.namesake = next_namesake_number(tournament, team)
            entry.save()
            _enrol(entry, team)
            publish(tournament)


def _deal_to(tournament: Tournament, entry: Entry, team: Sequence[User]) -> None:
    ids = [person.pk for person in team]
    for other in tournament.entries.exclude(pk=entry.pk).filter(at_device__isnull=False):
        other.at_device = [pk for pk in other.at_device or () if pk not in ids]
        other.save(update_fields=["at_device"])
    entry.at_device = None if {*team} == {*entry.people} else ids
    entry.save(update_fields=["at_device"])
    for table_id in tables_in_play(tournament, entry):
        managing.change_team(table_id, entry.people, team)


def players_of(tournament: Tournament, entry: Entry) -> list[User]:
    """The people who play an entry's next game."""
    entrants = team_of(tournament, entry)
    if not any(person.pk in (entry.at_device or ()) for person in entrants):
        return entrants
    others = User.objects.filter(pk__in=entry.at_device).order_by("pk")
    return [
        *(person for person in entrants if person in others),
        *(p for p in others if may_play(tournament, p) and not entry_of(tournament, p)),
    ]


def team_of(tournament: Tournament, entry: Entry) -> list[User]:
    """Those of an entry's people who may still play."""
    return [person for person in entry.people if may_play(tournament, person)]


def _withdraw_or_delete(entry: Entry) -> None:
    if entry.placings.exists() or entry.log.exists():
        entry.state, entry.ready = State.WITHDRAWN, False
        entry.save()
    else:
        entry.delete()  # which frees its people to make other teams


def _own_entry(tournament: Tournament, person: User) -> Entry:
    if not (entry := entry_of(tournament, person)):
        raise Forbidden(_("You have not entered this tournament."))
    require_live(tournament)
    return entry
