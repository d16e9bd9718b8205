"""Importing and printing decks: by the commands, and through the pages of a real server.

Run it with `make benchmark`. All traffic stays on loopback, and it takes about a minute.
"""

import io
import re
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count, cycle

import httpx
import psutil
from PIL import Image

from benchmarks.figures import Figure, report
from benchmarks.timing import seconds_for
from tests.live.site import Site, eventually

RUNS = 3
WORDS = ["la girafe", "Pommes", "un violon", "le cerf-volant", "l’okapi", "Marie Curie", "la lune"]
IMPORT = "/admin/decks/collection/import/"
UPLOAD = "/admin/decks/collection/pictures/upload/"


def deck(cards: int) -> str:
    """Every card has a clue and a text, and none a picture, so that each is looked for."""
    rows = (
        f"Famille {n // 6};{word};indice {n};Un texte de quelques mots sur la carte {n}."
        for n, word in zip(range(cards), cycle(WORDS), strict=False)
    )
    return "\n".join(["famille;carte;indice;texte", *rows])


def slowest(work: Callable[[], object]) -> float:
    return max(seconds_for(work) for _ in range(RUNS))


def by_command(site: Site) -> list[Figure]:
    names = map(str, count())

    def tablee(*arguments: str) -> None:
        done = site.run(*arguments)
        assert done.returncode == 0, done.stderr

    for cards in (600, 5000):
        (site.folder / f"{cards}.csv").write_text(deck(cards), encoding="utf-8")
    small = slowest(lambda: tablee("import_deck", "600.csv", "--name", next(names)))
    large = slowest(lambda: tablee("import_deck", "5000.csv", "--name", next(names)))
    again = slowest(lambda: tablee("import_deck", "5000.csv", "--name", str(RUNS)))
    pdf = slowest(lambda: tablee("export_deck", "Nature et sciences", "deck.pdf"))
    return [
        Figure("import_deck, 600 cards", small, "s", at_most=2),
        Figure("import_deck, 5,000 cards", large, "s"),
        Figure("That, against 600", large / small, "times", at_most=10),
        Figure("import_deck, 5,000 cards again", again, "s"),
        Figure("export_deck, a PDF of 72 cards, jokers and rules", pdf, "s", at_most=5),
    ]


def largest_photo() -> bytes:
    """WebP, since it cannot be decoded at a smaller scale as a JPEG is."""
    file = io.BytesIO()
    Image.radial_gradient("L").resize((8160, 6144)).convert("RGB").save(file, "WEBP", method=0)
    return file.getvalue()


def strain(site: Site, name: str, work: Callable[[], object]) -> list[Figure]:
    """What the work costs everyone else, by the web process's memory and its health page."""
    server, memory, children, answers = psutil.Process(site.process.pid), [], [0.0], []
    with ThreadPoolExecutor() as threads, site.client(timeout=60) as http:
        working = threads.submit(seconds_for, work)

        def weigh() -> None:  # on its own thread: the peak may come while an answer is awaited
            while not working.done():
                memory.append(server.memory_info().rss / 1e6)
                time.sleep(0.005)

        weighing = threads.submit(weigh)
        while not working.done():
            answers.append(seconds_for(lambda: http.get("/healthz").raise_for_status()))
            with suppress(psutil.NoSuchProcess):
                children += (one.memory_info().rss / 1e6 for one in server.children(recursive=True))
            time.sleep(0.01)
        weighing.result()
    return [
        Figure(name, working.result(), "s"),
        Figure("The web process's peak resident memory meanwhile", max(memory), "MB"),
        Figure("That of its largest child process", max(children), "MB"),
        Figure("Its slowest answer meanwhile", max(answers) * 1000, "ms"),
    ]


def by_pages(site: Site, http: httpx.Client) -> list[Figure]:
    def post(url: str, files: dict[str, bytes] | None = None, **fields: object) -> httpx.Response:
        fields["csrfmiddlewaretoken"] = http.cookies["tablee_csrf"]
        return http.post(url, data=fields, files=files)

    def wait(page: httpx.Response, mark: str) -> None:
        if mark not in page.text:
            eventually(lambda: "HX-Refresh" in http.get(f"{page.url.path}?progress").headers)
            assert mark in http.get(page.url).text

    def send(cards: int) -> None:
        page = post(IMPORT, cells=deck(cards))
        wait(page, 'name="confirm"')
        wait(post(page.url.path, confirm="", name="Timed", language="fr"), "collection_form")

    jokers = count()  # the same options would get the same PDF again

    def print_one() -> None:
        url = "/collections/1/print/"
        families = re.findall(r'name="families" value="(\d+)"', http.get(url).text)
        options = {
            "by_clue": "False",
            "companions": "True",
            "backs": "True",
            "jokers": next(jokers),
        }
        wait(post(url, families=families, **options), ".pdf")

    photo, too_long = largest_photo(), deck(500_000).encode()[:34_000_000]

    def send_photo() -> None:
        post(UPLOAD, {"photo": photo}).raise_for_status()

    def send_too_long() -> None:
        wait(post(IMPORT, {"file": too_long}), "more than 5,000 cards")

    http.get("/admin/login/")
    post("/admin/login/?next=/admin/", username="timer", password="timer")
    small, large = slowest(lambda: send(600)), slowest(lambda: send(5000))
    return [
        Figure("Sent, previewed and saved, 600 cards", small, "s", at_most=2),
        Figure("Sent, previewed and saved, 5,000 cards", large, "s"),
        Figure("That, against 600", large / small, "times", at_most=10),
        Figure("A PDF of 72 cards, asked for on its page", slowest(print_one), "s", at_most=5),
        Figure("Resident memory", psutil.Process(site.process.pid).memory_info().rss / 1e6, "MB"),
        *strain(site, "A WebP of 50 megapixels, put on a card", send_photo),
        *strain(site, "A CSV of 34 MB, refused", send_too_long),
    ]


def main() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder, DJANGO_SUPERUSER_PASSWORD="timer")
        site.run("createsuperuser", "--noinput", "--username", "timer")
        figures = by_command(site)
        try:
            site.start()
            with site.client(follow_redirects=True, timeout=60) as http:
                figures += by_pages(site, http)
        finally:
            site.kill()
    return report(figures)


if __name__ == "__main__":
    sys.exit(main())
