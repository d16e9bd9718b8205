from playwright.sync_api import expect

from tests.live.people import table_of


def test_a_child_gets_the_notebook_and_plays_a_hint(site, new_tab):
    people = table_of(site, "Léa", "Sam", practice=True)
    parent, child = (new_tab(site.url).take_the_seat_of(person) for person in people)
    parent.put_away()
    parent.page.click("#open-menu")
    parent.page.click("#open-aids")
    parent.page.click("#notebook-1")
    expect(parent.page.locator("#aids[open] #notebook-1")).to_have_attribute("aria-pressed", "true")
    parent.page.keyboard.press("Escape")
    expect(parent.page.locator("#seat-1 [aria-label='Has the notebook']")).to_be_visible()

    child.put_away()
    child.page.click("#notebook")
    expect(child.page.locator(".notebook tbody").first).to_be_visible()
    assert child.fits_the_screen()

    version = parent.version
    parent.page.press("#hint", "Enter")
    expect(parent.page.locator(".hint h2")).to_contain_text("Ask Sam for")
    parent.page.keyboard.press("Escape")
    expect(parent.page.locator(".card.suggested")).to_be_focused()
    with child.page.expect_response("**/notebook/"):  # an open notebook follows the game
        parent.page.keyboard.press("Enter")
    parent.reaches(version + 1)
    expect(parent.page.locator(".suggested")).to_have_count(0)


def test_bots_finish_at_once_what_a_player_left(site, new_tab):
    tab = new_tab(site.url)
    tab.set_table("Léa", people=1, bots=2, level="expert", pace="slow")
    table, page = tab.page.url, tab.page
    page.click("#open-menu")
    page.click("#menu .sure summary")
    page.click("#give-up")
    page.wait_for_url("/")
    page.goto(table)
    expect(page.locator("#easier")).to_be_visible()  # at their own pace it would take minutes
