"""The switch for larger text and cards, on a small phone and in French, which is the longer."""

from pathlib import Path

from playwright.sync_api import expect

from tests.live.staged_table import StagedTable
from tests.live.tabs import script_held_back

CLIPPING = (Path(__file__).parent / "clipping.js").read_text(encoding="utf-8")
SWITCH = "[data-comfort=larger]"
TEXT_SIZE = "parseFloat(getComputedStyle(document.body).fontSize)"


def clipped(page):
    page.evaluate("document.fonts.ready")
    return page.evaluate(CLIPPING)


def test_a_visitor_enlarges_every_page_at_once_but_not_what_is_printed(site, new_tab):
    page = new_tab(site.url, locale="fr").page
    page.goto("/")
    usual = page.evaluate(TEXT_SIZE)
    page.click(SWITCH)
    assert (page.evaluate(TEXT_SIZE), clipped(page)) == (usual * 1.25, [])

    with script_held_back(page, "accessibility/comfort"):
        page.goto("/rules/soft-poker/", wait_until="commit")
        expect(page.locator("html.larger h1")).to_be_visible()
    expect(page.locator(SWITCH)).to_have_attribute("aria-pressed", "true")
    assert clipped(page) == []

    page.emulate_media(media="print")
    assert page.evaluate(TEXT_SIZE) == usual
    page.emulate_media(media="screen")

    page.evaluate("document.querySelector('h1').style = 'white-space: nowrap; overflow: hidden'")
    assert '"Les règles du Soft poker" in h1 is wider than h1' in clipped(page)


def test_the_largest_tables_have_larger_cards_and_nothing_clipped(site, new_tab):
    for game, players, card, answers in [
        ("socartes", 6, ".hand .card", {"size": "champions", "jokers": 2}),
        ("soft-poker", 4, ".board .playing-card", {}),
    ]:
        table = StagedTable(site, new_tab(site.url, locale="fr"), players, game, **answers)
        table.start()
        page = table.tab.page
        usual = page.locator(card).first.bounding_box()
        for button in ("#open-menu", "#menu #open-comfort", f"#comfort {SWITCH}"):
            page.click(button)
        expect(page.locator("html.larger")).to_have_count(1)
        assert clipped(page) == []
        page.keyboard.press("Escape")
        larger = page.locator(card).first.bounding_box()
        assert larger["width"] > 1.15 * usual["width"]
        assert larger["height"] > 1.15 * usual["height"]
        assert clipped(page) == []
