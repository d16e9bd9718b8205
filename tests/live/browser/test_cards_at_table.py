"""What only a browser can tell of a table's cards: their size, their fit, and their voice."""

import json

from playwright.sync_api import expect

from tests.live.browser.test_keyboard import VOICES
from tests.live.people import table_of
from tests.live.site import eventually

# The words that stick out of their card, or of the screen.
CLIPPED = """() => [...document.querySelectorAll(".card > span, .family h2 *, .chooser p, .talk b")]
  .filter((element) => {
    if (!element.checkVisibility() || element.closest(".line:not(:last-child)")) return false;
    const range = document.createRange();
    range.selectNodeContents(element);
    const words = range.getBoundingClientRect();
    const card = element.closest(".card")?.getBoundingClientRect();
    const box = card ?? { left: 0, right: innerWidth, top: -Infinity, bottom: Infinity };
    return words.left < box.left || words.right > box.right
      || words.top < box.top - 2 || words.bottom > box.bottom + 2;
  }).map((element) => element.textContent)"""


def test_little_ones_play_by_pictures_with_cards_that_fill_the_screen(site, new_tab):
    host, _friend = table_of(site, "Léa", "Sam", size="little")
    page = new_tab(site.url).take_the_seat_of(host).page
    expect(page.locator("html.by-pictures")).to_have_count(1)
    # A laptop shows two families of four to a line once the deal gives three families.
    for width, height, across in [(360, 640, 4), (1280, 720, 8)]:
        page.set_viewport_size({"width": width, "height": height})
        last = page.locator(".hand .card").last.bounding_box()
        assert min(last["width"], last["height"]) > 0.85 * width / across
        assert height - 20 < last["y"] + last["height"] <= height

    page.click(".menu-button")
    page.click("#open-comfort")
    page.click("[data-comfort=pictures]")
    expect(page.locator("html.by-pictures")).to_have_count(0)


def test_the_longest_words_fit_and_a_language_with_no_voice_is_still_said(site, new_tab):
    people = table_of(site, "Léa", "Sam", "Zoé", asking="clue")
    cards = [{"name": "W" * 80, "clue": "M" * 119 + rank} for rank in "123456"]
    family = {"colour": "red", "emblem": "⭐", "language": "de", "cards": cards, "companions": []}
    deck = json.dumps([family | {"name": "W" * 59 + letter} for letter in "ABCDE"])
    site.sql("INSERT INTO decks_deckcopy (digest, families) VALUES ('longest', ?)", deck)
    site.sql("UPDATE tables_table SET deck_id = 'longest' WHERE id = ?", people[0].table)

    tab = new_tab(site.url)
    tab.page.add_init_script(f"{VOICES}; localStorage.setItem('tablee-comfort', 'voice');")
    page = tab.take_the_seat_of(people[0]).page
    page.locator(".missing[data-move]").first.press("Enter")
    assert page.evaluate(CLIPPED) == []
    eventually(lambda: any("MMM" in words for words, *_ in page.evaluate("spoken")))
    page.locator("#chooser [data-target]").first.press("Enter")
    expect(page.locator(".bubble [lang=de]")).to_have_count(2)
    assert page.evaluate(CLIPPED) == []

    page.click(".menu-button")
    page.click("#open-comfort")
    expect(page.locator("#no-card-voice")).to_contain_text("German", use_inner_text=True)
    expect(page.locator("#no-card-voice")).to_be_visible()
