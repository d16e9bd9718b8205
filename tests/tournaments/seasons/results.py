"""Seasons whose results are written straight to the database."""

from datetime import UTC, datetime, timedelta

from games.tournaments.models import Entry, Meeting, Phase, Placing, Player, Round, Tournament

FIRST_DATE = datetime(2026, 1, 8, 18, tzinfo=UTC)


def finished(season, people, rounds=1, **fields):
    """A tournament of the season, a week after the last, that `people` finished in that order."""
    usual = {
        "name": "Jeudi",
        "game": "socartes",
        "options": {},
        "organiser": season.organiser,
        "access": season.access,
        "group": season.group,
        "phase": Phase.FINISHED,
        "round_number": rounds,
        "starts_at": FIRST_DATE + timedelta(weeks=season.tournaments.count()),
    }
    tournament = Tournament.objects.create(season=season, **usual | fields)
    entries = Entry.objects.bulk_create(
        Entry(tournament=tournament, place=place) for place in range(1, len(people) + 1)
    )
    Player.objects.bulk_create(
        Player(tournament=tournament, entry=entry, person=person)
        for entry, person in zip(entries, people, strict=True)
    )
    for number in range(1, rounds + 1):
        played = Round.objects.create(tournament=tournament, number=number)
        meeting = Meeting.objects.create(round=played, number=1, done=True)
        Placing.objects.bulk_create(
            Placing(round=played, meeting=meeting, entry=entry, seat=seat, place=entry.place)
            for seat, entry in enumerate(entries)
        )
    return tournament
