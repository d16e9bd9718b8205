"""Profiles and leaderboards on a site of 10,000 people and 100,000 finished games.

Run it with `make benchmark`. All traffic stays on loopback, and it takes about ten minutes.
"""

import os
import re
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from random import Random
from statistics import median, quantiles
from unittest.mock import patch

import django

from benchmarks.figures import Figure, report
from benchmarks.timing import seconds_for
from tests.live.site import Site

PEOPLE, GAMES, GROUPS, GROUP_SIZE = 10_000, 100_000, 100, 30
KEEN_GAMES = 3_000  # of the most active player: all rated, and at one game
DAYS = 365
REQUESTS = 30


def build() -> dict[str, object]:
    """Real tables, seats and results. Only the keen player's games have a log, to save time."""
    from django.db import transaction
    from django.utils import timezone

    from accounts.models import Group, Membership, User
    from games.decks.actions.copies import copy_deck
    from games.decks.faces import faces_of
    from games.decks.models import Family
    from games.site.actions import prepare_site
    from games.tables.models import Move, Result, Seat, Table
    from tests.stats.results import bots_game

    prepare_site()
    source, now = Random(0), timezone.now()
    people = User.objects.bulk_create(
        User(username=f"p{n}", username_key=f"p{n}", display_name=f"Player {n}")
        for n in range(PEOPLE)
    )
    groups = Group.objects.bulk_create(Group(name=f"Class {n}", closed=True) for n in range(GROUPS))
    classes = {g: people[n * GROUP_SIZE : (n + 1) * GROUP_SIZE] for n, g in enumerate(groups)}
    Membership.objects.bulk_create(
        Membership(group=group, person=person, leads=person is members[0])
        for group, members in classes.items()
        for person in members
    )
    *public, novice, keen = people[GROUPS * GROUP_SIZE :]
    families = faces_of(Family.objects.all())
    decks = [copy_deck(source.sample(families, 4)) for _ in range(50)]
    express = {"families": 4, "jokers": 0, "companions": []}
    logs = [bots_game("socartes", 4, express, source) for _ in range(50)]

    rows = {Table: [], Seat: [], Result: [], Move: []}
    for n in range(GAMES):
        game, group = source.choice(["socartes", "soft-poker"]), None
        seated, rated, log = source.sample(public, source.choice([3, 4])), source.random() < 0.7, []
        if n < KEEN_GAMES:
            game, seated, rated = "socartes", [keen, *source.sample(public, 3)], True
        elif n == KEEN_GAMES:
            game, seated, rated = "socartes", [*seated[:2], novice], True
        elif source.random() < 0.3:
            group, rated = source.choice(groups), source.random() < 0.2
            seated = source.sample(classes[group], len(seated))
        elif not rated:
            seated[-1] = None
        places = source.sample(range(1, len(seated) + 1), len(seated))
        ago = timedelta(days=DAYS * source.random())
        if n < KEEN_GAMES:
            log, result = source.choice(logs)
            places = result.places
        elif n == KEEN_GAMES:
            places, ago = [1, 2, 3], timedelta()  # last on both of the site's leaderboards
        table = Table(
            game=game,
            players=len(seated),
            options=express if game == "socartes" else {},
            choices={"by_clue": False},
            deck=source.choice(decks) if game == "socartes" else None,
            group=group,
            public=source.random() < 0.5,
            rated=rated,
            status="finished",
            version=len(log),
        )
        rows[Table].append(table)
        rows[Seat] += (
            Seat(table=table, number=number, user=person)
            if person
            else Seat(table=table, number=number, level="normal", bot_name="Bip")
            for number, person in enumerate(seated)
        )
        ending = {"places": places, "official_places": places, "scores": [0] * len(places)}
        rows[Result].append(Result(table=table, finished_at=now - ago, **ending))
        rows[Move] += (
            Move(
                table=table,
                number=number,
                entry=line,
                chosen_by="person" if "seat" in line else "chance",
            )
            for number, line in enumerate(log)
        )
        if n % 1000 == 999:
            with transaction.atomic():
                for model, made in rows.items():
                    model.objects.bulk_create(made)
                    made.clear()
    leader, child = classes[groups[0]][:2]
    return {"keen": keen, "novice": novice, "usual": public[0], "leader": leader, "child": child}


def pages_of(cast: dict[str, object]) -> dict[str, tuple[str | None, str]]:
    """Who asks for what."""
    keen, usual, child = (f"/players/{cast[name].handle}/" for name in ("keen", "usual", "child"))
    group = f"/groups/{cast['child'].memberships.get().group_id}/leaderboard/"
    past = f"month={datetime.now(UTC) - timedelta(days=180):%Y-%m}"
    far_back = cast["keen"].credits.order_by("-finished_at")[2000].table_id
    return {
        "A usual profile, to its owner": ("usual", usual),
        "A child's profile, to their leader": ("leader", child),
        "The keenest profile, to its owner": ("keen", keen),
        "The same, to a stranger": ("usual", keen),
        "The same, to a visitor": (None, keen),
        "The same, 2,000 games back in its history": ("usual", f"{keen}?page=before-{far_back}"),
        "The keenest album, to its owner": ("keen", f"{keen}album/"),
        "The site's leaderboard, to someone far down": ("novice", "/leaderboard/"),
        "The same, of this month": ("novice", "/leaderboard/?period=month"),
        "The same, of a past month": ("novice", f"/leaderboard/?{past}"),
        "The site's leaderboard, to a visitor": (None, "/leaderboard/"),
        "A closed group's leaderboard, to a child": ("child", group),
        "The same group's, of this month": ("child", f"{group}?period=month"),
        "The same group's, by rating in a past month": ("child", f"{group}?by=rating&{past}"),
    }


def time_pages(site: Site, cast: dict[str, object]) -> list[Figure]:
    from django.test import Client

    pages, clients = pages_of(cast), {}
    with ExitStack() as stack:
        for name, (viewer, url) in pages.items():
            session = Client()
            if viewer:
                session.force_login(cast[viewer])
            cookies = {key: morsel.value for key, morsel in session.cookies.items()}
            http = site.client(cookies=cookies)
            clients[name] = stack.enter_context(http)
            page = http.get(url)  # untimed: templates are compiled on their first use
            assert re.search('class="(medal|sticker)', page.text), (name, page.status_code)
        # In turn, so that changes in the machine's speed affect every page alike.
        times = {name: [] for name in pages}
        for _ in range(REQUESTS):
            for name, (_viewer, url) in pages.items():
                times[name].append(clients[name].get(url).elapsed.total_seconds() * 1000)
    figures = []
    for name, taken in times.items():
        figures += [
            Figure(f"{name}, median", median(taken), "ms", at_most=100),
            Figure("    95th percentile", quantiles(taken, n=20, method="inclusive")[-1], "ms"),
        ]
    return figures


def count_everything() -> None:
    """In large batches and with no rest, since no server is waiting to write."""
    from games.stats.actions.upkeep import rebuild

    with (
        patch("games.stats.timing.BATCH", 500),
        patch("games.tables.throttling.sleep"),
        patch("games.stats.logs.logger.warning", side_effect=AssertionError("A log is wrong")),
    ):
        rebuild()


def time_upkeep(cast: dict[str, object]) -> list[Figure]:
    from games.stats.actions.counting import count_games
    from games.stats.actions.rating import rate_next_games
    from games.stats.actions.upkeep import sweep
    from games.stats.models import Checkpoint
    from tests.stats.results import finished

    def timed(work: Callable[..., object], *arguments: object) -> float:
        return 1000 * seconds_for(work, *arguments)

    def daily_sweep() -> float:
        Checkpoint.objects.update(full_sweep_at=None)
        return timed(sweep)

    def new_game() -> float:
        table = finished(cast["keen"], cast["usual"], rated=True)
        return timed(count_games, [table.id]) + timed(rate_next_games)

    with patch("games.tables.throttling.sleep"):
        works = {
            "The daily sweep of every result": daily_sweep,
            "Any other sweep, with nothing to do": lambda: timed(sweep),
            "Counting and rating the keenest player's next game": new_game,
        }
        return [
            Figure(name, median(work() for _ in range(9)), "ms") for name, work in works.items()
        ]


def main() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder)
        os.environ.update(site.environment)
        django.setup()
        cast = build()
        count_everything()
        try:
            figures = time_pages(site.start(), cast)
        finally:
            site.kill()
        figures += time_upkeep(cast)
    return report(figures)


if __name__ == "__main__":
    sys.exit(main())
