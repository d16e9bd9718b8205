"""A real browser, when its scripts or the server are slow to come, or the disk is full."""

import re
import sys

import psutil
import pytest
from playwright.sync_api import expect

from tests.live.entrants import organise
from tests.live.people import Person, table_of
from tests.live.site import eventually
from tests.live.tabs import files_loaded, script_held_back

# Notes each socket and each poll as it begins and ends. Every socket is refused.
SPY = """
window.noted = [];
const note = (what) => noted.push([what, Date.now()]);
const realFetch = fetch;
window.fetch = (...request) => (note("poll"), realFetch(...request).finally(() => note("polled")));
window.WebSocket = class {
    static OPEN = 1;
    constructor() {
        note("socket");
        setTimeout(() => (note("closed"), this.onclose({ code: 1006 })), 50);
    }
    close() {}
};
"""


def test_a_tap_that_comes_before_the_scripts_is_played_once_they_have_come(site, new_tab):
    lea, _sam = table_of(site, "Léa", "Sam")
    tab = new_tab(site.url)
    tab.look_as(lea)
    with script_held_back(tab.page, "tables/moves"):
        tab.page.goto(f"/tables/{lea.table}/", wait_until="commit")
        expect(tab.page.locator(".my-turn")).to_be_visible()
        card = tab.page.locator("button.missing").first
        asked = card.get_attribute("id").removeprefix("card-")
        card.click(force=True)  # as a finger would, though no script has enabled it yet
        expect(card).to_have_attribute("aria-busy", "true")
        assert len(site.log(lea.table)) == 1

    tab.reaches(2)
    assert [move["card"] for move in site.log(lea.table)[1:]] == [asked]


def test_a_page_tries_sockets_ever_less_often_and_never_while_it_polls(site, new_tab):
    page = new_tab(site.url).page
    page.clock.install()
    page.add_init_script(f"Math.random = () => 0.5; {SPY}")
    page.goto("/")

    def times_of_sockets():
        page.clock.run_for(250)
        times = [time for what, time in page.evaluate("noted") if what == "socket"]
        return len(times) >= 7 and times

    times = eventually(times_of_sockets, every=0)
    assert times[5] - times[4] >= 8_000
    assert times[6] - times[5] >= 16_000
    # The page's clock runs on, so its notes may end at any step.
    steps = "".join(f"{what} " for what, _time in page.evaluate("noted"))
    assert re.fullmatch("(socket closed |poll polled )+(socket |poll )?", steps)
    assert steps.count("polled") > steps.count("socket")


@pytest.mark.parametrize("sockets", [True, False])
def test_a_page_whose_scripts_are_an_earlier_releases_loads_again(site, new_tab, sockets):
    lea, _sam = table_of(site, "Léa", "Sam")
    tab = new_tab(site.url) if sockets else new_tab(site.url).refuse_sockets()
    tab.page.add_init_script("""document.addEventListener("readystatechange", () => {
        const [{ type }] = performance.getEntriesByType("navigation");
        if (type !== "reload") document.documentElement.dataset.static = "earlier";
    })""")
    tab.take_the_seat_of(lea)
    expect(tab.page.locator("html")).not_to_have_attribute("data-static", "earlier")
    assert tab.page.evaluate("performance.getEntriesByType('navigation')[0].type") == "reload"
    tab.page.wait_for_load_state()
    tab.tap(tab.first_ask())
    tab.reaches(2)


def test_a_page_soon_says_that_a_frozen_server_is_silent_and_keeps_the_tap(own_site, new_tab):
    server = psutil.Process(own_site.start().process.pid)
    lea, _sam = table_of(own_site, "Léa", "Sam")
    tab = new_tab(own_site.url).take_the_seat_of(lea)
    move = tab.first_ask()
    server.suspend()
    tab.tap(move)
    expect(tab.page.locator("#offline")).to_be_visible()

    server.resume()
    tab.reaches(2)
    expect(tab.page.locator("#offline")).to_be_hidden()
    assert own_site.log(lea.table)[1:] == [move | {"seat": 0}]


def test_an_entrants_phone_fetches_its_tables_files_while_it_waits(site, new_tab):
    tournament = organise(Person(site, "Durand"), "socartes")
    [(code,)] = site.sql("SELECT code FROM tournaments_tournament WHERE id = ?", tournament)
    page = new_tab(site.url).page
    page.goto(f"/tournaments/join/{code}/")
    page.fill("[name=nickname]", "Léa")
    page.get_by_role("button", name="Enter the tournament").click()
    listed = set(page.get_attribute("#prefetch", "data-files").split())
    assert any("/css/socartes." in path for path in listed)
    eventually(lambda: listed == {path for path, _size in files_loaded(page, "fetch")})


if sys.platform == "linux":  # no other system can limit a process that is already running

    def test_a_table_says_that_the_disk_is_full_and_plays_the_move_when_it_is_not(
        own_site, new_tab
    ):
        server = psutil.Process(own_site.start().process.pid)
        lea, sam = (new_tab(own_site.url).take_the_seat_of(p) for p in table_of(own_site, "L", "S"))
        usual, move = server.rlimit(psutil.RLIMIT_FSIZE), lea.first_ask()
        server.rlimit(psutil.RLIMIT_FSIZE, (2000, usual[1]))
        lea.tap(move)
        for tab in (lea, sam):
            expect(tab.page.locator("#offline")).to_contain_text("disk is full")
            expect(tab.page.locator("#offline")).to_be_visible()
        assert lea.version == 1

        server.rlimit(psutil.RLIMIT_FSIZE, usual)
        for tab in (lea, sam):
            # The server waits 10 s after a failed write, and a page up to 12 s between polls.
            expect(tab.page.locator("#offline")).to_be_hidden(timeout=45_000)
            tab.reaches(2)
        assert own_site.log(lea.table_id)[1:] == [move | {"seat": 0}]
