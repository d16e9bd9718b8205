"""Tournaments set up by hand, and moved on as the worker would."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from accounts.actions import admit_guest
from games.tables.actions import managing
from games.tables.game_app import Setup
from games.tables.models import Result, Table
from games.tables.storage.histories import all_have_played
from games.tournaments.actions import creating, entering, organising, upkeep
from games.tournaments.models import Meeting, Tournament
from games.tournaments.results import present_in, rounds_of, standings_of
from tests.tables import helpers as table_helpers
from tests.tables.helpers import terms


def guests(count):
    return [admit_guest(f"Child {number}") for number in range(1, count + 1)]


def set_up(organiser, people=(), game="socartes", **fields):
    setup = terms().setup if game == "socartes" else Setup({}, {})
    usual = {"name": "The cup", "round_count": 2, "rest_seconds": 60}
    if "group" in fields:
        usual["access"] = "group"
    tournament = creating.organise(organiser, Tournament(game=game, **usual | fields), setup)
    for person in people:
        entering.enter(tournament.id, person)
    return now(tournament)


def started(organiser, people, **fields):
    tournament = set_up(organiser, people, **fields)
    organising.start_round(tournament.id, organiser, 1)
    return work(tournament)


def now(tournament):
    return Tournament.objects.get(pk=tournament.pk)


def url(tournament):
    return tournament.get_absolute_url()


def work(tournament):
    upkeep.advance(tournament.id)
    return now(tournament)


def time_up(tournament, ago=timedelta()):
    """Its deadline passes, and the worker comes."""
    timed = Tournament.objects.filter(pk=tournament.pk).exclude(deadline=None)
    assert timed.update(deadline=timezone.now() - ago)
    return work(tournament)


def meetings(tournament):
    """Those of the latest round."""
    latest = Meeting.objects.filter(round__number=F("round__tournament__round_number"))
    return list(latest.filter(round__tournament=tournament))


def tables(tournament):
    """The game that each of them has reached."""
    return [Table.objects.of_match(meeting.table).last() for meeting in meetings(tournament)]


def table_of(tournament, person):
    return next(table for table in tables(tournament) if table.seat_of(person))


def decide(table):
    """Ends a game as if the earlier entrant had beaten the later, and a bot beaten them all."""
    managing.stop(table.opener_id or table.id)
    order = sorted(table.seating, key=lambda seat: seat.user_id or 0)
    places = [order.index(seat) + 1 for seat in table.seating]
    scores = [len(places) - place for place in places]
    Result.objects.filter(table=table).update(places=places, official_places=places, scores=scores)


def go_round(table):
    """The clock plays until everyone has had a turn."""
    while not all_have_played(table):
        table = table_helpers.run_out(table)
    return table


def away(table, person):
    """No page of theirs has been open for a while."""
    table.seats.filter(user=person).update(seen_at="2020-01-01T00:00Z")
    return table_helpers.later(table, seconds=0)


def seated(tournament):
    return {person for table in tables(tournament) for s in table.teams() for person in s.people}


def play_round(tournament):
    for table in tables(tournament):
        decide(table)
    return work(tournament)


def play_out(tournament):
    while (tournament := now(tournament)).is_live:
        play_round(tournament) if tournament.phase == "playing" else time_up(tournament)
    return tournament


def entry(tournament, person):
    return entering.entry_of(tournament, person)


def standing(tournament, person):
    rows = standings_of(now(tournament), rounds_of(tournament), present_in(tournament))
    return next(row for row in rows if row.entrant == entry(tournament, person).pk)


def logged(tournament):
    return list(tournament.log.values_list("kind", flat=True))
