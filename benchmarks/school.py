"""python -m benchmarks.school [class] [school] [thousand] [answers] [cluster] [soak]

Whole classes at tournaments, from entry to the podium, on a real server with its defaults. The
first four run by default, in about three quarters of an hour. All traffic stays on loopback.
"""

import asyncio
import gc
import re
import resource
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from bisect import bisect
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field

import psutil
import uvloop
from playwright.async_api import async_playwright

from benchmarks.figures import Figure, report
from benchmarks.load.seeding import NAMES
from benchmarks.load.servers import Server
from benchmarks.phones.answering import ANSWER_EVERY, AnsweringPhone
from benchmarks.phones.chromium import ChromiumPupil
from benchmarks.phones.pupils import Notes, Phone, Pupil, source
from tests.live.entrants import organise
from tests.live.people import Person
from tests.live.site import TABLEE, Site, eventually

PACE = 3  # seconds a move
ROUNDS = 2
ENTRY_SECONDS_A_PUPIL = 0.1  # so 300 enter within 30 s
SPEECH_SECONDS = 5  # from the last pupil's arrival until the teacher presses Start
IDLE_SECONDS = 30
MOST_SECONDS = 1200  # of any one wait
SOAK_SCHOOLS = 33
BUSIEST_SECONDS = 30
# Or loopback passes for a proxy, whose idle connections are kept far longer than a phone's.
NO_PROXY = {"TABLEE_TRUSTED_PROXIES": ""}


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(MOST_SECONDS):
        while not condition():
            await asyncio.sleep(0.05)


@dataclass
class Class:
    teacher: Phone  # on the projector's page
    url: str
    join_url: str
    pupils: list[Pupil]

    async def press_start(self, number: int) -> None:
        self.teacher.notes.unseated.update(self.pupils)
        await self.teacher.browser.request(f"{self.url}start/", {"round": number})

    def is_back(self) -> bool:
        return all(pupil.path == self.url and pupil.connected for pupil in self.pupils)

    async def play_to_the_podium(self) -> int:
        """Returns the files that it asked for after its first round."""
        await until(self.is_back)
        before = sum(pupil.files_asked for pupil in self.pupils)
        for number in range(2, ROUNDS + 1):
            await asyncio.sleep(self.teacher.notes.follow_after / 3)
            await self.press_start(number)
            await until(lambda: self.teacher.notes.unseated.isdisjoint(self.pupils))
            await until(self.is_back)
        await until(lambda: all(pupil.sees_podium for pupil in self.pupils))
        return sum(pupil.files_asked for pupil in self.pupils) - before


@dataclass
class School:
    server: Server
    notes: Notes
    by_answer: bool = False
    classes: list[Class] = field(default_factory=list)
    visitors: list[Phone] = field(default_factory=list)
    memory: float = 0  # at its highest

    @property
    def pupils(self) -> list[Pupil]:
        return [pupil for one in self.classes for pupil in one.pupils]

    def phone(self, kind: type[Phone] = Phone) -> Phone:
        name = f"{source.choice(NAMES)} {source.randrange(1000)}"
        return kind(self.notes, name, self.server.ports[0])

    async def add_class(self, size: int, access: str) -> None:
        person, teacher = Person(self.server.site, "Durand"), self.phone()
        terms = {"round_count": ROUNDS, "rest_seconds": 0, "clock": 60, "size": "express"}
        if self.by_answer:  # with the larger pack, so that locked cards last
            terms |= {"asking": "pick", "size": "classic", "round_count": 1}
        found = await asyncio.to_thread(organise, person, "socartes", access=access, **terms)
        teacher.browser.cookies, url = dict(person.http.cookies), f"/tournaments/{found}/"
        code = re.search(r'class="table-code"[^>]*>(\w+)', await teacher.go(f"{url}wide/"))[1]
        pupils = [self.phone(AnsweringPhone if self.by_answer else Phone) for _ in range(size)]
        self.classes.append(Class(teacher, url, f"/tournaments/join/{code}/", pupils))

    async def enter(self, seconds: float) -> float:
        """Returns the longest that a pupil took, from the join link to a live page."""

        async def one(pupil: Pupil, join_url: str) -> float:
            await asyncio.sleep(seconds * source.random())
            began = time.perf_counter()
            await pupil.enter(join_url)
            return time.perf_counter() - began

        return max(
            await asyncio.gather(*(one(p, c.join_url) for c in self.classes for p in c.pupils))
        )

    async def start(self) -> float:
        """All teachers at once. Returns the seconds until every pupil is at their table."""
        began = time.perf_counter()
        await asyncio.gather(*(one.press_start(1) for one in self.classes))
        await until(lambda: not self.notes.unseated)
        return time.perf_counter() - began

    async def watch_memory(self) -> None:
        while True:
            self.memory = max(self.memory, self.server.memory())
            await asyncio.sleep(2)

    def mishaps(self) -> list[Figure]:
        notes, named = self.notes, ("sockets dropped", "polls", "failed requests", "script errors")
        counts = {name: notes.counts[name] for name in named}
        counts |= {"marked away": len(notes.away), "moves made for them": notes.moves_made_for_them}
        return [Figure(f"    {name}", count, "", at_most=0) for name, count in counts.items()]


@asynccontextmanager
async def school_of(
    server: Server,
    sizes: list[int],
    home_pages: int,
    notes: Notes,
    chromium: bool = True,
    by_answer: bool = False,
) -> AsyncIterator[School]:
    """Every other tournament is open to anyone, so that home pages list its tables."""
    school = School(server, notes, by_answer)
    for number, size in enumerate(sizes):
        await school.add_class(size, "code" if number % 2 else "anyone")
    for _ in range(home_pages):
        school.visitors.append(visitor := school.phone())
        await visitor.go("/")
    async with async_playwright() as playwright:
        if chromium:
            pupil = await ChromiumPupil(notes, "Chloé").launch(playwright, server.ports[0])
            school.classes[0].pupils[0] = pupil
        watching = asyncio.create_task(school.watch_memory())
        try:
            yield school
        finally:
            watching.cancel()
            for person in (*school.pupils, *school.visitors, *(c.teacher for c in school.classes)):
                await person.close()


@contextmanager
def one_process(**environment: str) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder, **NO_PROXY, **environment)
        try:
            yield Server([site.start().process.pid], [site.port], site)
        finally:
            site.kill()
            print(site.warnings_and_errors, end="")


@contextmanager
def cluster() -> Iterator[Server]:
    """What `make run-cluster` starts."""
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder, **NO_PROXY)
        command = [*TABLEE, "cluster", "--port", str(site.port)]
        with subprocess.Popen(command, env=site.environment, stdout=subprocess.PIPE) as process:
            try:
                eventually(process.stdout.readline, 120)  # its welcome, once all is healthy
                parts = [child.pid for child in psutil.Process(process.pid).children()]
                yield Server(parts, [site.port], site)
            finally:
                process.send_signal(signal.SIGTERM)


async def lesson(
    sizes: list[int], target: float | None, start: Callable[[], object] = one_process
) -> list[Figure]:
    """Once with every cache emptied just before Start, and once whole, as a school has it."""
    count, home_pages, figures = sum(sizes), 100 if sum(sizes) > 30 else 0, []
    for cold in (True, False):
        with start() as server:
            async with school_of(server, sizes, home_pages, Notes(PACE)) as school:
                slowest = await school.enter(count * ENTRY_SECONDS_A_PUPIL)
                await asyncio.sleep(SPEECH_SECONDS)
                for pupil in school.pupils if cold else ():
                    await pupil.empty_cache()
                caches = "caches emptied at Start" if cold else "caches empty at entry"
                seated = await school.start()
                figures += [
                    Figure(f"{count} pupils, {caches}: all seated", seated, "s", target),
                    Figure("    the slowest to enter", slowest, "s"),
                ]
                if cold:
                    await asyncio.sleep(40)  # by when anyone taken for absent would be marked
                else:
                    figures += await _to_the_podium(school)
                figures += [*_latencies(school.notes, cold), *school.mishaps()]
                if count == 1000 and not cold:
                    figures.append(await _all_go_home(school))
    return figures


async def _to_the_podium(school: School) -> list[Figure]:
    files = await asyncio.gather(*(one.play_to_the_podium() for one in school.classes))
    most = 400 if len(school.pupils) == 300 and len(school.server.roots) == 1 else None
    return [
        Figure("    files asked for after the first round", sum(files), "", at_most=0),
        Figure("    memory, at its highest", school.memory / 1e6, "MB", most),
    ]


def _latencies(notes: Notes, cold: bool) -> list[Figure]:
    figures = []
    for seating, when, target in (
        (False, "in steady play", 50),
        (True, "while some sit down", 300),
    ):
        if len(times := notes.latencies[seating]) >= 20 and (seating or not cold):
            figures.append(_slowest(f"a move {when}", times, target))
    return figures


def _slowest(what: str, times: list[float], target: float | None = None) -> Figure:
    name = f"    {what}, 95th percentile of {len(times)}"
    return Figure(name, statistics.quantiles(times, n=20)[-1], "ms", target)


async def _all_go_home(school: School) -> Figure:
    for visitor in school.visitors:
        await visitor.close()
    for pupil in school.pupils:
        await (pupil.go("/") if isinstance(pupil, Phone) else pupil.page.goto("/"))
    await asyncio.sleep(10)
    before = school.server.cpu_seconds()
    await asyncio.sleep(IDLE_SECONDS)
    share = (school.server.cpu_seconds() - before) / IDLE_SECONDS * 100
    return Figure(f"{len(school.pupils)} idle home pages", share, "% of a core", 10)


async def answers(sizes: list[int]) -> list[Figure]:
    """One round by answer, to its podium."""
    notes = Notes(PACE)
    with one_process() as server:
        async with school_of(server, sizes, 100, notes, chromium=False, by_answer=True) as school:
            await school.enter(sum(sizes) * ENTRY_SECONDS_A_PUPIL)
            await asyncio.sleep(SPEECH_SECONDS)
            seated = await school.start()
            await until(lambda: all(pupil.sees_podium for pupil in school.pupils))
    moments = sorted(when for when, _ms in notes.answers)
    first = max(moments, key=lambda t: bisect(moments, t + BUSIEST_SECONDS) - bisect(moments, t))
    busiest = [ms for when, ms in notes.answers if first <= when < first + BUSIEST_SECONDS]
    rate, aim = len(busiest) / BUSIEST_SECONDS, 0.95 * sum(sizes) / ANSWER_EVERY
    return [
        Figure(f"{sum(sizes)} pupils, by answer: all seated", seated, "s", 10),
        Figure(f"    answers in the busiest {BUSIEST_SECONDS} s", rate, "a second", at_least=aim),
        _slowest("an answer judged, in that time", busiest, 100),
        _slowest("an answer judged", [ms for _when, ms in notes.answers], 100),
        _slowest("a question shown", notes.questions),
        *_latencies(notes, cold=False),
        Figure("    memory, at its highest", school.memory / 1e6, "MB", 400),
        *school.mishaps(),
    ]


async def soak() -> list[Figure]:
    """One school after another on one server, each with new people, playing as fast as it can."""
    games = 0
    with one_process(TABLEE_LIMIT_FACTOR="100") as server:
        for _ in range(SOAK_SCHOOLS):
            notes = Notes(pace=0.3, follow_after=1)
            async with school_of(server, [30] * 10, 10, notes, chromium=False) as school:
                await school.enter(10)
                await school.start()
                await asyncio.gather(*(one.play_to_the_podium() for one in school.classes))
            games += len(notes.tables)
            print(f"After {games} games: {school.memory / 1e6:.0f} MB", flush=True)
    return [
        Figure(
            f"Memory, at its highest in the last of {games} games", school.memory / 1e6, "MB", 400
        )
    ]


SECTIONS = {
    "class": lambda: lesson([30], 1.5),
    "school": lambda: lesson([30] * 10, 10),
    "thousand": lambda: lesson([1000], 40),
    "answers": lambda: answers([30] * 10),
    "cluster": lambda: lesson([30] * 10, None, cluster),
    "soak": soak,
}

if __name__ == "__main__":
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 16_384), most_files))
    gc.set_threshold(100_000)  # a pause of the benchmark's own would pass for the server's
    names = sys.argv[1:] or ["class", "school", "thousand", "answers"]
    sys.exit(any([report(uvloop.run(SECTIONS[name]())) for name in names]))  # noqa: C419
