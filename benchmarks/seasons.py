"""How soon a season of 200 people and 50 tournaments opens, on a real `tablee serve`.

Everyone plays every time. Run it with `make benchmark`. All traffic stays on loopback, and it takes
about half a minute.
"""

import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median
from time import perf_counter

import django

from benchmarks.figures import Figure, report
from tests.live.site import Site

PEOPLE, TOURNAMENTS, VIEWS, AT_ONCE = 200, 50, 20, 30
TARGET_MS = 200


def build() -> tuple[dict[str, str], str]:
    """Gives a player's cookies, and the season's address."""
    from accounts.models import Group, Membership, User
    from games.site.actions import prepare_site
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
    url = new_season(leader, *rankings, group=club).get_absolute_url()
    return {name: morsel.value for name, morsel in browser(people[0]).cookies.items()}, url


def time_page(site: Site, cookies: dict[str, str], url: str) -> list[Figure]:
    from games.tournaments.seasons.rows import A_PAGE

    with site.client(cookies=cookies) as client:
        client.get("/").raise_for_status()  # untimed: where a visit begins
        pages = [client.get(url).raise_for_status() for _ in range(1 + VIEWS)]
        began = perf_counter()
        with ThreadPoolExecutor(AT_ONCE) as phones:
            list(phones.map(lambda _: client.get(url).raise_for_status(), range(AT_ONCE)))
        together = perf_counter() - began
    assert all(page.text.count("<small>") >= A_PAGE * TOURNAMENTS for page in pages)
    first, *times = (1000 * page.elapsed.total_seconds() for page in pages)
    name = f"A season of {PEOPLE} people and {TOURNAMENTS} tournaments"
    return [
        Figure(f"{name}, first after the server starts", first, "ms", TARGET_MS),
        Figure(f"    median of the next {VIEWS}", median(times), "ms", TARGET_MS),
        Figure("    slowest", max(times), "ms", TARGET_MS),
        Figure(f"    {AT_ONCE} at once, until the last", together, "s"),
    ]


def main() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder)
        os.environ.update(site.environment)
        django.setup()
        from django.db import connection

        cookies, url = build()
        connection.close()
        try:
            return report(time_page(site.start(), cookies, url))
        finally:
            site.kill()


if __name__ == "__main__":
    sys.exit(main())
