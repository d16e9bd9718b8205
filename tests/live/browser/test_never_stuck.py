"""A real browser, and all that goes wrong around one."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.live.people import table_of
from tests.live.site import eventually
from tests.live.tabs import Tab, sit_down_together


class Network:
    """Stands between a page and its sockets, and can silently stop carrying them."""

    def __init__(self, page):
        self.sockets, self.dead, self.rewrite = [], set(), lambda frame: frame
        page.route_web_socket(re.compile("/ws/tables/"), self._carry)

    def _carry(self, page_end):
        server_end, number = page_end.connect_to_server(), len(self.sockets)
        self.sockets.append(page_end)
        page_end.on_message(lambda f: number in self.dead or server_end.send(self.rewrite(f)))
        server_end.on_message(lambda f: number in self.dead or page_end.send(f))

    def go_silent(self):
        self.dead |= set(range(len(self.sockets)))


@pytest.fixture
def people(site):
    return table_of(site, "Léa", "Sam")


def seated(tab, person):
    tab.network = Network(tab.page)
    return tab.take_the_seat_of(person)


@pytest.fixture
def lea(site, new_tab, people):
    return seated(new_tab(site.url, reduced_motion="no-preference"), people[0])


@pytest.fixture
def sam(site, new_tab, people):
    return seated(new_tab(site.url), people[1])


def test_a_reload_and_a_second_tab_show_the_present(lea):
    second = Tab(lea.page.context.new_page())
    second.page.goto(lea.page.url)
    second.tap(second.first_ask())
    lea.reaches(2)
    before = lea.page.inner_text(".hand"), lea.page.inner_text(".line")
    lea.page.reload()
    assert (lea.page.inner_text(".hand"), lea.page.inner_text(".line")) == before


def test_a_double_tap_makes_one_move(site, lea):
    # Every card that she can ask for is Sam's or in the stock; a hit would leave her to move.
    [shuffle] = site.log(lea.table_id)
    offered = [
        json.loads(m.get_attribute("data-move"))["card"]
        for m in lea.page.locator("[data-move]").all()
    ]
    card = next((card for card in offered if card in shuffle["cards"][6:12]), offered[0])
    lea.page.dblclick(f"#card-{card}", delay=60)
    lea.reaches(2)
    lea.page.wait_for_timeout(500)
    assert len(site.log(lea.table_id)) == 2
    expect(lea.page.locator("#notice")).to_be_hidden()
    expect(lea.page.locator("#viewer .large")).to_have_count(0)


def test_a_stale_move_gets_a_clear_message_and_changes_nothing(site, lea):
    lea.network.rewrite = lambda frame: frame.replace('"version":1', '"version":0')
    lea.tap(lea.first_ask())
    expect(lea.page.locator("#notice")).to_contain_text("that move was not played")
    assert len(site.log(lea.table_id)) == 1


def test_a_phone_that_wakes_with_a_dead_socket_catches_up(lea, sam):
    sam.network.go_silent()
    lea.tap(lea.first_ask())
    lea.reaches(2)
    assert sam.version == 1
    # On waking it asks at once, without waiting for its next heartbeat.
    assert sam.page.evaluate("""() => {
        const send = WebSocket.prototype.send, sent = [];
        WebSocket.prototype.send = function (frame) { sent.push(frame); send.call(this, frame); };
        document.dispatchEvent(new Event("visibilitychange"));
        return sent;
    }""") == ['{"type":"ping"}']
    sam.reaches(2)


def test_a_move_tapped_into_a_dead_socket_is_played_once(site, lea, sam):
    lea.network.go_silent()
    move = lea.first_ask()
    lea.tap(move)
    for tab in (lea, sam):
        tab.reaches(2)
    assert site.log(lea.table_id)[1:] == [move | {"seat": 0}]


def test_a_socket_that_is_closed_politely_is_opened_again(lea, sam):
    opened = len(sam.network.sockets)
    sam.network.sockets[-1].close(code=1000)
    eventually(lambda: sam.version and len(sam.network.sockets) > opened)
    lea.tap(lea.first_ask())
    sam.reaches(2)


def test_with_no_socket_at_all_moves_are_posted_and_the_page_polls(site, new_tab):
    lea, sam = (new_tab(site.url).refuse_sockets() for _ in range(2))
    sit_down_together(lea, sam)
    lea.tap(lea.first_ask())
    sam.reaches(2)
    expect(sam.page.locator("#offline")).to_be_hidden()


def test_an_open_menu_stays_open_when_the_whole_table_is_drawn_again(site, new_tab, people, lea):
    sam = new_tab(site.url).refuse_sockets().take_the_seat_of(people[1])
    sam.page.click("#open-menu")
    lea.tap(lea.first_ask())
    sam.reaches(2)
    sam.put_away()
    expect(sam.page.locator("#menu")).to_be_visible()

    sam.page.get_by_role("button", name="Pause the game").click()
    expect(sam.page.locator("#banner")).to_contain_text("paused")
    expect(sam.page.locator("#menu")).to_be_hidden()


def test_someone_leaves_a_bot_stands_in_and_they_take_the_seat_back(lea, sam):
    sam.page.click("#open-menu")
    sam.page.get_by_role("button", name="Leave").click()
    expect(lea.page.get_by_role("img", name="A bot is standing in")).to_be_visible()
    sam.page.locator("#mine").get_by_text("A bot is playing for you").click()
    sam.page.get_by_role("button", name="Take my seat back").click()
    expect(lea.page.get_by_role("img", name="A bot is standing in")).to_have_count(0)


def test_after_kill_9_the_page_says_so_reconnects_alone_and_the_bots_go_on(own_site, new_tab):
    own_site.start("--host", "0.0.0.0")
    lea = new_tab(f"http://laptop.test:{own_site.port}")
    lea.page.goto("/")
    lea.page.get_by_label("SoCartes").get_by_role("link", name="Play against bots").click()
    lea.page.get_by_role("button", name="Let’s go!").click()
    expect(lea.page.locator(".my-turn")).to_be_visible()
    while lea.page.locator(".my-turn").count():
        version = lea.version
        lea.tap(lea.first_ask())
        lea.reaches(version + 1)
    own_site.kill()
    acknowledged = lea.version
    lea.page.evaluate("window.neverReloaded = true")
    expect(lea.page.locator("#offline")).to_be_visible()

    own_site.start("--host", "0.0.0.0")
    expect(lea.page.locator("#offline")).to_be_hidden()
    eventually(lambda: lea.version > acknowledged)
    assert lea.page.evaluate("window.neverReloaded")


def test_a_double_tap_on_a_form_sends_it_once(site, new_tab):
    page = new_tab(site.url).page
    page.goto("/play/socartes/")
    refused = page.evaluate("""() => [1, 2].map(() => !document.querySelector("main form")
        .dispatchEvent(new SubmitEvent("submit", { bubbles: true, cancelable: true })))""")
    assert refused == [False, True]


def test_a_double_tap_on_seat_a_bot_does_not_free_the_seat_again(site, new_tab):
    lea = new_tab(site.url, 1280, 800)
    lea.set_table("Léa")
    lea.page.wait_for_load_state("networkidle")
    lea.page.get_by_role("button", name="Seat a bot").dblclick(delay=60)
    lea.page.wait_for_load_state("networkidle")
    expect(lea.page.locator("#seats")).to_contain_text("Bip")
    expect(lea.page.locator("#notice")).to_be_hidden()
