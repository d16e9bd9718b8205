"""How soon a season of 200 people and 50 tournaments opens, on SQLite, through Django's client.

Everyone plays every time. Run it with `make benchmark`: it takes about half a minute.
"""

import os
import sys
import tempfile
from random import Random
from statistics import median

import django

from benchmarks.figures import Figure, report
from benchmarks.timing import seconds_for
from tests.live.site import Site

PEOPLE, TOURNAMENTS, VIEWS = 200, 50, 20
TARGET_MS = 200


def measure() -> list[Figure]:
    from accounts.models import Group, Membership, User
    from games.site.actions import prepare_site
    from games.tournaments.seasons.rows import A_PAGE
    from tests.accounts.groups.people import browser, registered
    from tests.tournaments.seasons.making import new_season

    prepare_site()
    leader, source = registered("durand"), Random(0)
    people = User.objects.bulk_create(
        User(username=f"p{n}", username_key=f"p{n}", display_name=f"Player {n}")
        for n in range(PEOPLE)
    )
    club = Group.objects.create(name="The club", closed=True)
    Membership.objects.bulk_create(
        Membership(group=club, person=person, leads=person is leader)
        for person in (leader, *people)
    )
    rankings = (source.sample(people, PEOPLE) for _ in range(TOURNAMENTS))
    season, client = new_season(leader, *rankings, group=club), browser(people[0])

    def opening() -> float:
        def get() -> None:
            page = client.get(season.get_absolute_url(), headers={"host": "localhost"})
            assert page.text.count("<small>") >= A_PAGE * TOURNAMENTS

        return 1000 * seconds_for(get)

    client.get("/", headers={"host": "localhost"})  # untimed: it imports the site's views
    first, times = opening(), [opening() for _ in range(VIEWS)]
    name = f"A season of {PEOPLE} people and {TOURNAMENTS} tournaments"
    return [
        Figure(f"{name}, the first time that a process shows one", first, "ms", TARGET_MS),
        Figure(f"    median of the next {VIEWS}", median(times), "ms", TARGET_MS),
        Figure("    slowest", max(times), "ms", TARGET_MS),
    ]


def main() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(Site(folder).environment)
        django.setup()
        return report(measure())


if __name__ == "__main__":
    sys.exit(main())
