from playwright.sync_api import expect

from tests.live.browser.test_keyboard import VOICES


def test_by_keyboard_and_aloud_through_a_reload_and_a_lost_connection(site, new_tab):
    [(tables,)] = site.sql("SELECT id FROM decks_collection WHERE key = 'times-tables-en'")
    page = (tab := new_tab(site.url)).page
    page.add_init_script(VOICES + "localStorage.setItem('tablee-comfort', 'voice');")
    page.goto(f"/collections/{tables}/revise/")
    page.press("[name=nickname]", "Enter")
    expect(page.locator(".question-choices")).to_be_focused()
    page.wait_for_function("() => spoken.join().includes('Which card is it?')")

    page.route("**/revise/*", lambda route: route.abort(), times=1)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("#unsent")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("#next")).to_be_focused()
    expect(page.locator("#unsent")).to_be_hidden()
    name = page.inner_text(".judged-name")
    page.wait_for_function("name => spoken.at(-1)[0].includes(name)", arg=name)

    page.reload()
    expect(page.locator(".judged-name")).to_have_text(name)
    page.keyboard.press("Enter")
    page.click(".dont-know")
    page.click("#next")
    page.click("[value=type]")  # a plain form, soon after one that htmx sent
    expect(page.locator("#question-answer")).to_be_focused()
    expect(page.locator(".revision-bar")).to_have_attribute("value", "2")
    assert tab.faults == []
