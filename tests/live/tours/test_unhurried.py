"""Coming back to an unhurried table, and then following it with the page open."""

import json

from playwright.sync_api import expect

from tests.live.browser.test_keyboard import VOICES
from tests.live.leaks import positions
from tests.live.people import Person
from tests.live.staged_table import LONG_NAMES

HIDE = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def miss(game):
    """A request that passes the turn, whatever was dealt."""
    return next(m for m in game.legal() if m.card not in (*game.hands[m.target], game.stock[0]))


def come_back(site, tab, game, enough, choose, **answers):
    """The host opens the table once enough is played. Gives the function that makes one more."""
    host = Person(site, LONG_NAMES[0]).set_table(game, people=3, unhurried=True, **answers)
    people = [host, *(Person(site, name).join(host) for name in LONG_NAMES[1:3])]
    for person in people:
        person.ready()

    def move():
        now = (games := positions(site, host.table))[-1]
        chosen = json.dumps(choose(now).to_json())
        url = f"/tables/{host.table}/move/"
        people[now.to_move].post(url, version=len(games) - 1, move=chosen)
        return positions(site, host.table)[-1]

    while not enough(move()):
        pass
    tab.take_the_seat_of(host)
    return move


def test_coming_back(site, new_tab, language, inspector):
    tab = new_tab(site.url, locale=language)
    page = tab.page
    move = come_back(site, tab, "socartes", lambda now: now.to_move == 2, miss)
    inspector.look(tab, "missed-requests")
    page.click("#catch-up")
    expect(page.locator("#hand")).to_be_visible()
    version = page.locator("#metadata").get_attribute("data-version")
    page.evaluate(HIDE, True)
    move()
    expect(page.locator("#metadata")).not_to_have_attribute("data-version", version)
    page.evaluate(HIDE, False)
    expect(page.locator(".missed-moves > li")).to_have_count(1)

    move = come_back(
        site, tab, "soft-poker", lambda now: now.to_move == 2, lambda now: now.legal()[0]
    )
    page.click("#catch-up")
    expect(page.locator("#board")).to_be_visible()
    for _ in range(4):  # the last card taken, and three stakes
        move()
    expect(page.locator(".missed-moves .showdown li")).to_have_count(3)
    inspector.look(tab, "missed-showdown")
    page.click("#catch-up")
    expect(page.locator("#board")).to_be_visible()


def test_a_child_who_cannot_read_comes_back(site, new_tab):
    tab = new_tab(site.url, height=240)
    page = tab.page
    page.add_init_script(VOICES + "localStorage.setItem('tablee-comfort', 'voice')")
    come_back(site, tab, "socartes", lambda now: now.to_move == 0, miss, size="little")
    expect(page.locator("html.by-pictures")).to_have_count(1)
    request = page.locator(".recounted:has(.answer)").first
    who, answer = (request.locator(part).bounding_box() for part in (".gist", ".answer"))
    assert who["x"] < answer["x"]

    page.evaluate("spoken.length = 0")
    request.click()
    page.wait_for_function("() => spoken.some(([words]) => words.startsWith('You '))")
    page.click(".read-on")
    page.wait_for_function("() => document.querySelector('.scene').scrollTop > 0")
