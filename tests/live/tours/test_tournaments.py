"""A class of thirty, with long names and namesakes, from the empty list to the diplomas."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.live.entrants import Crowd
from tests.live.people import Person
from tests.live.site import eventually

NAME = "Le grand tournoi de printemps des CM1-CM2 de Melun"
CHILD = "Marie-Charlotte Dupé"
CLASSMATES = [
    *(CHILD, "Maximilien-Alexandre", "Léa", "Léa", "Léa", "Anna", "Sam", "Zoé", "Mohamed-Amine"),
    *("Inès", "Gabriel", "Louise", "Raphaël", "Jade", "Noah", "Ambre", "Arthur", "Chloé", "Éloïse"),
    *("Nathan", "Yasmine", "Jean-Baptiste", "Lina", "Hugo", "Fatoumata", "Tom", "Apolline"),
    *("Ali", "Clémentine"),
]
# Nobody is called to a table or missed there, and a stopped table is won from its first seat on.
STAGING = [
    """CREATE TRIGGER seated AFTER INSERT ON tables_seat BEGIN
    UPDATE tables_seat SET called = FALSE, seen_at = '2999-01-01' WHERE id = new.id; END""",
    """CREATE TRIGGER decided AFTER UPDATE OF done ON tournaments_meeting WHEN new.done BEGIN
    UPDATE tournaments_placing SET place = seat + 1, score = (4 - seat) * entry_id
    WHERE meeting_id = new.id; END""",
]
NO_PAGE = {
    *("tournaments/call/", "tournaments/new/<slug:game>/proposals/", "tournaments/dates/"),
    *(
        f"tournaments/<slug:tournament_id>/{end}"
        for end in ("screen/", "wide/screen/", "results.xlsx", "terms/dates/")
    ),
}
POST = """([url, fields]) =>
    fetch(url, { method: "POST", body: new URLSearchParams(fields), redirect: "manual" })"""
# Nobody scrolls a projector.
CUT_OFF = (
    "sides => sides.filter(side => side.scrollHeight > side.clientHeight).map(side => side.id)"
)
FONT_SIZES = "names => names.map(name => parseFloat(getComputedStyle(name).fontSize))"
# The number is the last thing in its name.
NUMBERS_SHOWN = """names => names.map(name => {
    const number = new Range();
    number.selectNode(name.lastChild);
    return number.getBoundingClientRect().right <= name.getBoundingClientRect().right + 1;
})"""
# Focus is given back by id after an update. The button that copies a link is every invitation's.
NAMELESS = (
    "#screen :is(a[href], button, input, summary, details, [tabindex]):not([id], [data-copy])"
)


@pytest.fixture
def site(new_site):
    """It answers to a name too, since a loopback address would get no QR code."""
    site = new_site(TABLEE_ALLOWED_HOSTS="laptop.test")
    for trigger in STAGING:
        site.sql(trigger)
    return site


class Classroom:
    """A teacher's laptop, which also drives the projector, and one child's phone."""

    def __init__(self, site, new_tab, inspector, language):
        self.site, self.inspector, self.crowd = site, inspector, None
        self.teacher, self.child = (
            new_tab(f"http://laptop.test:{site.port}", locale=language) for _ in range(2)
        )

    def visit(self, tab, path, name):
        self.inspector.visit(tab, self.crowd.url + path, f"tournament-{name}")
        expect(tab.page.locator(NAMELESS)).to_have_count(0)
        expect(tab.page.locator("#screen :is([aria-live], [role=status])")).to_have_count(0)

    def project(self, name):
        self.visit(self.teacher, "wide/", f"{name}-projector")
        page = self.teacher.page
        for width, height in ((1024, 768), (1280, 720)):
            page.set_viewport_size({"width": width, "height": height})
            for side in page.eval_on_selector_all(".side", CUT_OFF):
                self.inspector.faults.append(
                    f"{name}: the projector cuts #{side} off at {width} px"
                )

    def press(self, button, **fields):
        """One of the organiser's, with no page to load."""
        page = self.teacher.page
        token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
        page.evaluate(POST, [f"{self.crowd.url}{button}/", fields | {"csrfmiddlewaretoken": token}])

    def start(self, number):
        self.child.page.goto("about:blank")  # or the call to her table could cut into a visit
        self.press("start", round=number)
        eventually(lambda: all(self.crowd.tables_of(number) or [None]))

    def stop(self, number):
        self.press("stop", round=number)
        eventually(lambda: self.crowd.read("phase") != "playing")


def unfold(page):
    page.eval_on_selector_all("main details", "folds => folds.forEach(fold => (fold.open = true))")


def set_it_up(room):
    teacher, page, inspector = room.teacher, room.teacher.page, room.inspector
    inspector.visit(teacher, "/tournaments/", "tournaments-none")
    page.goto("/tournaments/new/socartes/")
    page.fill("[name=nickname]", "Mme Durand")
    page.fill("[name=name]", NAME)
    page.fill("[name=round_count]", "2")
    unfold(page)
    for field, value in {"rest_seconds": 0, "clock": 120, "timed": True}.items():
        page.check(f"[name={field}][value='{value}']")
    page.click(".sticky-actions .primary")
    expect(page.locator("#id_starts_at_error")).to_be_visible()
    page.check("[name=repeats][value=monthly]")
    page.fill("[name=starts_at]", f"{datetime.now(UTC) + timedelta(days=3):%Y-%m-%d}T18:00")
    expect(page.locator("#series .note")).to_be_visible()
    inspector.look(teacher, "tournament-form")
    page.check("[name=timed][value=False]")
    page.click(".sticky-actions .primary")
    expect(page.locator("#start")).to_be_disabled()
    room.site.sql("UPDATE tournaments_tournament SET code = 'MMMMMM'")  # the widest
    room.crowd = Crowd(room.site, page.url.split("/")[-2])
    room.visit(teacher, "", "empty-organiser")
    room.project("empty")
    room.visit(teacher, "terms/", "change")
    room.site.sql("UPDATE tournaments_tournament SET repeats = 'monthly', starts_at = created_at")
    room.visit(teacher, "date/", "date")
    room.site.sql("UPDATE tournaments_tournament SET repeats = '', starts_at = NULL")


def gather(room):
    child = room.child
    room.inspector.visit(child, f"/tournaments/join/{room.crowd.read('code')}/", "tournament-join")
    child.page.fill("[name=nickname]", CHILD)
    child.page.click("main button.primary")
    expect(child.page.locator("#me")).to_be_visible()
    child.page.goto("about:blank")  # or it would be drawn again for each of them
    room.crowd.enter(Person(room.site, name) for name in CLASSMATES)
    room.visit(child, "", "waiting-child")
    room.project("waiting")


def play_the_first_round(room):
    room.start(1)
    room.press("settle", round=1, table=2)
    room.visit(room.child, "", "playing-child")
    room.project("playing")
    room.visit(room.teacher, "rounds/1/", "round")
    room.stop(1)


def rest_with_entry_open(room):
    """As in a longer tournament: the QR code shares its side with who is ready."""
    rounds = room.crowd.read("round_count")
    # With its revision, or the server would keep what it last read.
    change = "UPDATE tournaments_tournament SET round_count = ?, revision = revision + 1"
    room.site.sql(change, 6)
    room.project("resting-open")
    expect(room.teacher.page.locator(".qr-code")).to_be_in_viewport(ratio=1)
    room.site.sql(change, rounds)


def rest(room):
    """Entry has closed, and a latecomer asks."""
    teacher = room.teacher
    room.crowd.enter([Person(room.site, "Pierre-Emmanuel")])
    room.visit(room.child, "", "resting-child")
    room.project("resting")
    room.visit(teacher, "desk/", "desk")
    room.press("pause")
    teacher.page.goto(room.crowd.url)
    unfold(teacher.page)
    room.inspector.look(teacher, "tournament-paused-organiser")
    expect(teacher.page.locator(NAMELESS)).to_have_count(0)
    room.press("resume")


def finish(room):
    teacher, child = room.teacher, room.child
    room.start(2)
    room.crowd.write("repeats", "weekly")
    room.stop(2)
    room.visit(child, "", "over-child")
    room.visit(child, "standings/", "standings")
    room.inspector.visit(child, "/tournaments/", "tournaments")
    room.project("over")
    teacher.page.set_viewport_size({"width": 1024, "height": 768})
    assert min(teacher.page.eval_on_selector_all(".ladder bdi", FONT_SIZES)) >= 19
    assert teacher.page.eval_on_selector_all(".ladder .numbered", NUMBERS_SHOWN) == [True] * 3
    for shown in (".ladder li:last-child", ".tie-break", ".ties"):
        expect(teacher.page.locator(shown).last).to_be_in_viewport(ratio=1)
    for path, name in {"rounds/1/1/": "correction", "log/": "log", "diplomas/": "diplomas"}.items():
        room.visit(teacher, path, name)


def test_a_class_of_thirty_from_the_form_to_the_diplomas(site, new_tab, inspector, language):
    room = Classroom(site, new_tab, inspector, language)
    for stage in (set_it_up, gather, play_the_first_round, rest_with_entry_open, rest, finish):
        stage(room)
    seasons = inspector.unvisited("games.tournaments.seasons")  # which have their own tour
    assert inspector.unvisited("games.tournaments") - seasons == NO_PAGE

    page = room.teacher.page
    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator(".laureate-name").first).to_have_css("color", "rgb(51, 37, 26)")
    assert page.pdf(prefer_css_page_size=True).count(b"/Type /Page\n") == 3
