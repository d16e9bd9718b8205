"""Seasons whose tournaments are over, written as rows so that no game need be played."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.tournaments.actions.rounds import award_places
from games.tournaments.models import Entry, Meeting, Placing, Player, Round, Season, Tournament


def new_season(organiser, *evenings, **fields):
    """For all, or for `group`. Each of `evenings` is the `ranking` of a `finished` tournament."""
    usual = {"name": "The winter", "access": "group" if "group" in fields else "anyone"}
    season = Season.objects.create(organiser=organiser, **usual | fields)
    for ranking in evenings:
        evening(season, ranking)
    return season


def evening(season, ranking, **fields):
    """A `finished` tournament of that season."""
    terms = {"season": season, "access": season.access, "group": season.group}
    return finished(season.organiser, ranking, **terms | fields)


@transaction.atomic
def finished(organiser, ranking, **fields):
    """One round at one table, a week after the last that was made, which can be corrected.

    `ranking` lists people from first to last. A list among them is a team.
    """
    number = Tournament.objects.count() + 1
    usual = {
        "name": f"Evening {number}",
        "game": "soft-poker",
        "access": "group" if fields.get("group") else "anyone",
        "starts_at": timezone.now() - timedelta(weeks=200 - number),
        "phase": "finished",
        "round_count": 1,
        "round_number": 1,
    }
    tournament = Tournament.objects.create(organiser=organiser, options={}, **usual | fields)
    played = Round.objects.create(tournament=tournament, number=1, seed=0)
    meeting = Meeting.objects.create(round=played, number=1, done=True)
    entries = Entry.objects.bulk_create(Entry(tournament=tournament) for _ in ranking)
    Player.objects.bulk_create(
        Player(tournament=tournament, entry=entry, person=person)
        for entry, team in zip(entries, ranking, strict=True)
        for person in (team if isinstance(team, list) else [team])
    )
    Placing.objects.bulk_create(
        Placing(round=played, meeting=meeting, entry=entry, seat=seat, place=seat + 1)
        for seat, entry in enumerate(entries)
    )
    award_places(tournament)
    return tournament
