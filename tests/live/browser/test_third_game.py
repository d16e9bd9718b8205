"""A real server with the game of tests/high_card/."""

from pathlib import Path

import httpx
from playwright.sync_api import expect

from tests.live.site import Site


def test_it_is_played_to_its_end_in_a_browser_and_the_api_describes_it(tmp_path, new_tab):
    site = Site(
        tmp_path,
        DJANGO_SETTINGS_MODULE="tests.live.high_card_settings",
        PYTHONPATH=str(Path(__file__).parents[3]),
    )
    with site.migrated().serving():
        shapes = httpx.get(f"{site.url}/api/v1/openapi.json").json()["components"]["schemas"]
        assert "high-card" in shapes["NewTable"]["properties"]["game"]["enum"]

        page = new_tab(site.url).page
        page.goto("/play/high-card/")
        page.fill("[name=nickname]", "Léa")
        page.click("main .primary")
        for left in (3, 2, 1):
            expect(page.locator("[data-move]")).to_have_count(left)
            page.locator("[data-move]").first.press("Enter")
        expect(page.locator("#ranking li")).to_have_count(2)
        page.goto("about:blank")  # or it would go on calling a server that has stopped
