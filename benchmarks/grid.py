"""A class's grid after a year's answers, and on a site that has ten times as many.

Run it with `make benchmark`. All traffic stays on loopback, and it takes about two minutes.
"""

import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import ExitStack, closing
from datetime import timedelta
from random import Random
from statistics import median, quantiles
from typing import TYPE_CHECKING

import django
import httpx

from benchmarks.figures import Figure, report
from tests.live.site import Site

if TYPE_CHECKING:
    from accounts.models import User
    from games.decks.models import Card

CLASSES, CHILDREN = 10, 30
CARDS, LARGE = 120, 600  # in the deck of the week, and in the class's other collection
WEEKS, ANSWERS_A_WEEK = 36, 100  # a child's: two games and three revisions, the last week today
REQUESTS = 60
NOISE = 1.1  # how much slower "no slower" may measure


def build() -> tuple[dict[str, str], dict[str, str]]:
    """Every class, and the first one's answers. Gives its leader's cookies, and her addresses."""
    from django.utils import timezone

    from accounts.models import Group, Membership, User
    from games.decks.models import Card
    from games.learning.models import DeckOfTheWeek, SetRevision
    from games.site.actions import prepare_site
    from tests.accounts.groups.people import browser, registered
    from tests.learning.grid.classroom import times_tables

    prepare_site()
    leader, source = registered("durand"), Random(0)
    children = User.objects.bulk_create(
        User(username=f"p{n}", username_key=f"p{n}", display_name=f"Child {n}", is_pupil=True)
        for n in range(CLASSES * CHILDREN)
    )
    groups = Group.objects.bulk_create(Group(name=f"CM{n}", closed=True) for n in range(CLASSES))
    Membership.objects.bulk_create(
        Membership(group=groups[n // CHILDREN], person=child) for n, child in enumerate(children)
    )
    Membership.objects.create(group=(group := groups[0]), person=leader, leads=True)
    week, large = (times_tables(range(2, 2 + n // 6), public=True) for n in (CARDS, LARGE))
    group.collections.add(week, large)
    decks = [list(Card.objects.filter(family__collection=each)) for each in (week, large)]
    DeckOfTheWeek.objects.create(group=group, collection=week)
    SetRevision.objects.create(
        group=group,
        collection=week,
        card_keys=[card.key for card in decks[0][:10]],
        set_at=timezone.now() - timedelta(days=7),
    )
    for child in children[:CHILDREN]:
        log_a_year(child, decks, source)
    url = f"/groups/{group.id}/learning"
    urls = {"grid": f"{url}/", "large": f"{url}/?collection={large.pk}", "xlsx": f"{url}.xlsx"}
    return {name: morsel.value for name, morsel in browser(leader).cookies.items()}, urls


def log_a_year(child: "User", decks: list[list["Card"]], source: Random) -> None:
    """Two answers in three are to the deck of the week."""
    from django.utils import timezone

    from games.learning.progress import record
    from tests.learning.logs import answer

    skill, now, log = source.uniform(0.5, 0.95), timezone.now(), []
    for number in reversed(range(WEEKS * ANSWERS_A_WEEK)):
        card, sitting = source.choice(decks[number % 3 == 0]), number // (ANSWERS_A_WEEK // 5)
        given = None if source.random() < skill else str(int(card.name) + source.randint(1, 4))
        ago = timedelta(weeks=sitting // 5, days=sitting % 5, seconds=number)
        log.append(answer(child, card, given, at=now - ago))
        log[-1].source = "table" if sitting % 5 in (1, 3) else "revision"
    record(child.pk, log)


def spread_over(classes: int, site: Site) -> None:
    """Gives each class the first one's rows, by date: as scattered as a year leaves them."""
    shifts = ", ".join(f"({number * CHILDREN})" for number in range(classes))
    with closing(sqlite3.connect(site.sqlite_file)) as database:
        for table in ("learning_answer", "learning_progress"):
            names = (row[1] for row in database.execute(f"PRAGMA table_info({table})"))
            columns = ", ".join(f'"{name}"' for name in names if name not in ("id", "person_id"))
            database.executescript(f"""
                PRAGMA cache_size = -500000;
                CREATE TEMP TABLE one AS SELECT * FROM {table} ORDER BY answered_at;
                DELETE FROM {table};
                INSERT INTO {table} (person_id, {columns})
                SELECT person_id + column1, {columns} FROM one CROSS JOIN (VALUES {shifts});
                DROP TABLE one;
            """)


def time_pages(sites: list[Site], cookies: dict[str, str], urls: dict[str, str]) -> list[Figure]:
    def taken(client: httpx.Client, name: str) -> float:
        return client.get(urls[name]).raise_for_status().elapsed.total_seconds() * 1000

    with ExitStack() as stack:
        clients = [stack.enter_context(site.client(cookies=cookies)) for site in sites]
        for client in clients:  # untimed: templates are compiled on their first use
            assert client.get(urls["grid"]).text.count('<i role="img"') == CHILDREN * CARDS
        # In turn, so that changes in the machine's speed affect both sites alike.
        rounds = [[taken(client, "grid") for client in clients] for _ in range(REQUESTS)]
        large, xlsx = (median(taken(clients[1], n) for _ in range(9)) for n in ("large", "xlsx"))
    figures = []
    for site, times in zip(sites, zip(*rounds, strict=True), strict=True):
        [(answers,)] = site.sql("SELECT count(*) FROM learning_answer")
        name = f"{CHILDREN} children by {CARDS} cards, on a site of {answers:,} answers"
        slowest = quantiles(times, n=20, method="inclusive")[-1]
        figures += [
            Figure(f"{name}, median", median(times), "ms", at_most=200),
            Figure("    95th percentile", slowest, "ms", at_most=200),
        ]
    ratio = median(larger / smaller for smaller, larger in rounds)
    return [
        *figures,
        Figure("The larger site's time over the smaller's, median", ratio, "", at_most=NOISE),
        Figure(f"A collection of {LARGE} cards on the larger, median", large, "ms"),
        Figure(f"The workbook of {CARDS} cards on the larger, median", xlsx, "ms"),
    ]


def main() -> bool:
    with ExitStack() as stack:
        sites = [Site(stack.enter_context(tempfile.TemporaryDirectory())) for _ in range(2)]
        os.environ.update(sites[0].environment)
        django.setup()
        from django.db import connection

        cookies, urls = build()
        connection.close()
        shutil.copytree(sites[0].sqlite_file.parent, sites[1].sqlite_file.parent)
        for classes, site in zip((1, CLASSES), sites, strict=True):
            spread_over(classes, site)
            stack.callback(site.kill)
            site.start()
        return report(time_pages(sites, cookies, urls))


if __name__ == "__main__":
    sys.exit(main())
