"""A finished game's replay, in a real browser."""

import json
import re

from playwright.sync_api import expect

from tests.live.site import eventually


def left_to_the_bots(site, tab):
    """A game of SoCartes that is over, with `tab` on its last screen."""
    tab.set_table("Léa", people=1, bots=2, pace="instant")
    table_id = tab.table_id
    tab.page.click("#open-menu")
    tab.page.click("#menu .sure summary")
    tab.page.click("#give-up")
    tab.page.wait_for_url("/")
    eventually(lambda: site.sql("SELECT 1 FROM tables_result WHERE table_id = ?", table_id), 60)
    tab.page.goto(f"/tables/{table_id}/")
    return table_id


def test_a_replay_steps_jumps_and_plays_by_keyboard_with_an_address_for_each_step(site, new_tab):
    tab = new_tab(site.url, 1280, 800, reduced_motion="no-preference")
    table_id, page = left_to_the_bots(site, tab), tab.page
    last = len(site.log(table_id)) - 1

    def after(keys, step, viewpoint="0"):
        for key in keys:
            page.keyboard.press(key)
        expect(page).to_have_url(f"/tables/{table_id}/replay/{step}/?seat={viewpoint}")
        expect(page.locator("#counter")).to_have_text(f"{step} / {last}")

    page.click("#replay")
    page.wait_for_url("**/replay/", wait_until="networkidle")
    after(["ArrowRight"] * 4 + ["ArrowLeft"], 3)
    after(["End"], last)
    expect(page.locator("#prompt")).to_contain_text("wins!")
    landmarks = page.locator("#landmarks a").evaluate_all("all => all.map(a => a.dataset.step)")
    after(["PageUp"], landmarks[-2])
    after(["Home", "v"], 0, viewpoint="1")
    page.select_option("#viewpoint", "all")
    expect(page.locator(".all-cards .card")).to_have_count(30 - 6 * (landmarks[0] == "0"))

    page.locator("#step").fill(str(last - 2))
    after([], last - 2, viewpoint="all")
    table = page.inner_text("#screen")
    page.reload()
    assert re.sub(r"\s", "", page.inner_text("#screen")) == re.sub(r"\s", "", table)
    after([" "], last, viewpoint="all")
    expect(page.locator("#autoplay")).to_have_attribute("aria-pressed", "false")

    page.click("#open-menu")
    with page.expect_download() as download:
        page.click("#record")
    answer = json.loads(site.run("replay", str(download.value.path()), "--json").stdout)
    assert sum(answer["result"]["scores"]) == 5
