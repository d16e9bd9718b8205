"""A browser marks the cards that can be tapped, on a hand that is not sent again."""

import json

import pytest
from playwright.sync_api import expect

from tests.live.leaks import positions
from tests.live.people import moves_in, table_of, version_in


@pytest.fixture
def people(site):
    return table_of(site, "Léa", "Sam", "Zoé")


@pytest.fixture
def tab(site, new_tab, people):
    return new_tab(site.url).take_the_seat_of(people[0])


def a_miss(site, person):
    """A request that ends its player's turn."""
    game = positions(site, person.table)[-1]
    moves = moves_in(person.page())
    return next(m for m in moves if m["card"] not in {*game.hands[m["target"]], game.stock[0]})


def post_a_miss(site, person):
    version, move = version_in(person.page()), json.dumps(a_miss(site, person))
    person.post(f"/tables/{person.table}/move/", version=version, move=move)


def marked(page):
    cards = page.locator("[data-move]").evaluate_all("all => all.map(c => ({...c.dataset}))")
    return [
        json.loads(card["move"]) | {"target": int(target)}
        for card in cards
        for target in card["targets"].split()
    ]


def test_the_marks_come_and_go_with_the_turn_and_the_focus_stays(site, people, tab):
    page, move = tab.page, a_miss(site, people[0])
    card = page.locator(f"#card-{move['card']}")
    assert marked(page) == moves_in(people[0].page())
    tab.tap(move)
    tab.reaches(2)
    expect(page.locator(".hand :is([data-move], .chosen)")).to_have_count(0)
    expect(page.locator(".hand .missing:not([aria-disabled])")).to_have_count(0)
    expect(card).to_have_attribute("tabindex", "-1")
    expect(card).to_be_focused()
    for person in people[1:]:
        post_a_miss(site, person)
    tab.reaches(4)
    assert marked(page) == moves_in(people[0].page())
    expect(page.locator("[data-move]:is([aria-disabled], [tabindex], .chosen)")).to_have_count(0)
    expect(card).to_be_focused()


def test_the_chooser_closes_when_the_turn_passes_under_it(site, people, tab):
    tab.page.press(".missing[data-move] >> nth=0", "Enter")
    expect(tab.page.locator("#chooser")).to_be_visible()
    post_a_miss(site, people[0])
    expect(tab.page.locator("#chooser")).to_be_hidden()
    expect(tab.page.locator(".hand .chosen")).to_have_count(0)


def test_a_card_to_give_and_the_pass_button_are_marked_too(tab):
    held = tab.page.locator(".hand .held").first
    card = held.get_attribute("id").removeprefix("card-")
    tab.page.evaluate(
        """offers => {
            const pass = Object.assign(document.createElement("button"), { id: "pass" });
            document.getElementById("prompt").append(pass);
            document.getElementById("offers").dataset.offers = offers;
            document.dispatchEvent(new Event("live:updated"));
        }""",
        json.dumps([{"type": "pass"}, {"type": "give", "cards": [card], "reveal": True}]),
    )
    assert json.loads(tab.page.get_attribute("#pass", "data-move")) == {"type": "pass"}
    marks = held.evaluate("card => ({...card.dataset})")
    assert json.loads(marks.pop("move")) == {"type": "give", "card": card}
    assert marks == {"reveal": ""}
