"""A revision, from the collection's page to a gold sticker."""

import json
import re

from playwright.sync_api import expect


def test_a_revision(site, new_tab, inspector, language):
    code = "from tests.learning.revision.long_names import prepare; prepare()"
    prepared = site.run("shell", "--no-imports", "-c", code)
    assert prepared.returncode == 0, prepared.stderr
    facts, page = json.loads(prepared.stdout), (tab := new_tab(site.url, locale=language)).page
    inspector.visit(tab, f"/collections/{facts['bare']}/revise/", "revision-no-cards")
    page.goto(f"/collections/{facts['collection']}/")
    page.click("[href$='/revise/']")
    inspector.look(tab, "revision-visitor")
    session = {"name": "tablee_session", "value": facts["session"], "url": site.url}
    page.context.add_cookies([session])
    inspector.visit(tab, page.url, "revision-start")
    page.click("[value=pick]")
    inspector.look(tab, "revision-pick")
    page.click("[value=type]")
    page.press("#question-answer", "Enter")
    expect(page.locator("#question-error")).to_be_visible()
    inspector.look(tab, "revision-type")

    looks = {"101": "revision-right", "202": "revision-missed"}
    for _ in range(7):
        number = re.search(r"\d+", page.inner_text("#question-card"))[0]
        page.fill("#question-answer", "no" if number == "202" else facts["names"][number])
        page.press("#question-answer", "Enter")
        expect(page.locator("#next")).to_be_focused()
        if number in looks:
            inspector.look(tab, looks.pop(number))
        page.keyboard.press("Enter")
    expect(page.locator("#gold li")).to_have_count(1)
    inspector.look(tab, "revision-end")
    page.click("#open-comfort")
    inspector.look(tab, "revision-comfort")
    assert inspector.unvisited("games.learning.revision") == set()
