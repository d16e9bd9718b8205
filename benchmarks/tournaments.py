"""A Swiss tournament of 1,000 on a real `tablee serve` with SQLite: pairing, opening and pages.

Run it with `make benchmark`. All traffic stays on loopback, and it takes about four minutes.
Nobody plays, and no socket is open: each round is stopped, and given random results.
"""

import statistics
import sys
import tempfile
import time
from random import Random

import psutil

from benchmarks.figures import Figure, report
from benchmarks.timing import seconds_for
from tests.live.entrants import Crowd, organise
from tests.live.people import Person
from tests.live.site import Site, eventually

ENTRANTS = 1000
ROUNDS = 5
VIEWS = 20
GAMES = {"socartes": "SoCartes", "soft-poker": "Soft poker"}


def press(person: Person, url: str, **fields: object) -> None:
    """Without loading the page that it leads to."""
    headers = {"X-CSRFToken": person.http.cookies["tablee_csrf"]}
    response = person.http.post(url, data=fields, headers=headers, follow_redirects=False)
    assert response.is_redirect, response.status_code


def enter_everyone(site: Site, crowds: list[Crowd]) -> Person:
    """One device stands for them all, and stays the last one's."""
    device = Person(site, "Player")
    join_urls = [f"/tournaments/join/{crowd.read('code')}/" for crowd in crowds]
    visitor = dict(device.http.cookies)
    for number in range(1, ENTRANTS + 1):
        for name in device.http.cookies.keys() - visitor.keys():
            del device.http.cookies[name]
        for join_url in join_urls:
            press(device, join_url, nickname=f"Player {number}")
    entries = site.sql("SELECT count(*) FROM tournaments_entry")
    assert entries == [(ENTRANTS * len(crowds),)]
    return device


def start_round(crowd: Crowd, organiser: Person, number: int) -> tuple[float, float]:
    """The seconds from the organiser's click until it is paired, and until every table is open."""
    start = time.perf_counter()
    press(organiser, f"{crowd.url}start/", round=number)
    eventually(lambda: crowd.tables_of(number))
    paired = time.perf_counter() - start
    eventually(lambda: all(crowd.tables_of(number)), 120)
    return paired, time.perf_counter() - start


def stop_round(crowd: Crowd, organiser: Person, number: int) -> float:
    """The seconds until every table has stopped and its result is counted."""
    start = time.perf_counter()
    press(organiser, f"{crowd.url}stop/", round=number)
    eventually(lambda: crowd.read("phase") != "playing", 120)
    return time.perf_counter() - start


def randomise_results(crowd: Crowd, number: int, source: Random) -> None:
    """Games that were stopped at once are all ties, which would be too easy to pair."""
    crowd.site.sql(
        """UPDATE tournaments_placing SET place = 1 + (seat + meeting_id * meeting_id / ?) % 4,
        score = id * id % ? WHERE round_id IN
        (SELECT id FROM tournaments_round WHERE tournament_id = ? AND number = ?)""",
        *(source.randint(3, 97), source.randint(5, 13), crowd.id, number),
    )


def page_times(person: Person, url: str) -> list[float]:
    """In ms."""
    return [
        1000 * seconds_for(lambda: person.http.get(url).raise_for_status()) for _ in range(VIEWS)
    ]


def measure(title: str, crowd: Crowd, organiser: Person, player: Person) -> list[Figure]:
    figures, source = [], Random(0)
    for number in range(1, ROUNDS + 1):
        paired, opened = start_round(crowd, organiser, number)
        name = f"{title}, round {number}"
        if number in (1, ROUNDS):
            tables = len(crowd.tables_of(number))
            figures += [
                Figure(f"{name}: {ENTRANTS} paired", paired, "s", 2),
                Figure(f"{name}: {tables} tables open", opened, "s", 10),
            ]
        if number == ROUNDS:
            first, *others = page_times(player, crowd.url)
            projector = page_times(organiser, f"{crowd.url}wide/")
            figures += [
                Figure(f"{name}: the first page after a change", first, "ms"),
                Figure(f"{name}: a player's page, median", statistics.median(others), "ms"),
                Figure(f"{name}: the projector's page, median", statistics.median(projector), "ms"),
            ]
        counted = stop_round(crowd, organiser, number)
        randomise_results(crowd, number, source)
        # The stats of these games follow in the background, as in any rest between rounds.
        eventually(lambda: is_idle(crowd.site), 120, every=0)
    return [*figures, Figure(f"{name}: every table stopped and counted", counted, "s")]


def is_idle(site: Site) -> bool:
    return psutil.Process(site.process.pid).cpu_percent(interval=0.5) < 20


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder)
        try:
            organiser = Person(site.start(), "Durand")
            organiser.http.timeout = 120
            terms = {"format": "swiss", "round_count": ROUNDS, "rest_seconds": 0, "size": "express"}
            crowds = [Crowd(site, organise(organiser, game, **terms)) for game in GAMES]
            player = enter_everyone(site, crowds)
            figures = [
                figure
                for title, crowd in zip(GAMES.values(), crowds, strict=True)
                for figure in measure(title, crowd, organiser, player)
            ]
        finally:
            site.kill()
        print(site.errors, end="", file=sys.stderr)
    sys.exit(report(figures))


if __name__ == "__main__":
    main()
