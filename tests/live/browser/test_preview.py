"""A pasted word list, corrected in its preview on a phone."""

from playwright.sync_api import expect

from tests.decks.test_layouts import sample
from tests.live.browser.test_decks import log_in, open_the_panel, site, teacher  # noqa: F401
from tests.live.tabs import script_held_back


def paste(page, cells):
    page.goto("/admin/decks/collection/import/")
    page.fill("[name=cells]", cells)
    page.click("text=Voir l’aperçu")
    expect(page.locator("#grid")).to_be_visible(timeout=60_000)


def test_a_word_list_is_cut_corrected_and_named(site, new_tab, teacher):  # noqa: F811
    page = log_in(new_tab(site.url, 360, 740, locale="fr"))
    expect(page.locator(".panel-menu")).to_be_visible()
    paste(page, sample("word-pairs.txt").decode())
    page.select_option("[name=cut]", "6")
    expect(page.locator(".shown-family")).to_have_count(2)
    page.uncheck("#row-11")
    expect(page.locator(".pickable")).to_have_count(11)
    expect(page.locator("#row-11")).to_be_focused()
    page.click("#edit-0")
    page.fill("#cell-0", "kitten")
    page.keyboard.press("Enter")
    expect(page.locator("[data-name=kitten]")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator("[name^='name:']").first.fill("Pets")
    page.click("text=Enregistrer ces cartes")
    expect(page.locator("#collection_form")).to_be_visible()
    cards = "SELECT c.name FROM decks_card c JOIN decks_family f ON f.id = family_id"
    assert site.sql(f"{cards} WHERE f.name = 'Pets' ORDER BY c.position")[0][0] == "kitten"


def test_a_choice_made_before_the_scripts_have_come_is_followed(site, new_tab, teacher):  # noqa: F811
    page = open_the_panel(new_tab(site.url, locale="fr"), teacher)
    with script_held_back(page, "admin/preview"):
        paste(page, sample("word-pairs.txt").decode())
        page.select_option("[name=cut]", "6")
    expect(page.locator(".shown-family")).to_have_count(2)


def test_a_row_unticked_and_saved_before_the_scripts_have_come_is_left_out(site, new_tab, teacher):  # noqa: F811
    page = open_the_panel(new_tab(site.url, locale="fr"), teacher)
    with script_held_back(page, "admin/preview"):
        paste(page, sample("word-pairs.txt").decode())
        page.fill("#preview [name=name]", "Eleven words")
        page.uncheck("#row-11")
        page.click("text=Enregistrer ces cartes")
    expect(page.locator("#collection_form")).to_be_visible()
    assert site.sql(
        "SELECT count(*) FROM decks_card JOIN decks_family f ON f.id = family_id "
        "JOIN decks_collection c ON c.id = f.collection_id WHERE c.name = 'Eleven words'"
    ) == [(11,)]
