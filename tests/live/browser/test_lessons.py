"""The guided games, on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.coach.helpers import LESSONS

# What is wrong with the step on show. Plain sight is whole on the screen, with nothing over it.
FAULTS = """() => {
    const inPlainSight = (selector) => {
        const element = document.querySelector(selector);
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const touched = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight
            && element.contains(touched);
    };
    const { about, hides } = document.getElementById("lesson").dataset;
    return [
        ...[".aim", "#owl-says"].filter((selector) => !inPlainSight(selector)),
        ...[about, hides].filter((selector) => selector && !document.querySelector(selector)),
    ];
}"""


@pytest.fixture(scope="module")
def site(new_site):
    """It must stay without tables."""
    return new_site()


def walk(page, lesson):
    """By the keyboard, which has no double tap to wait out: the focus is on the thing to tap."""
    page.goto(f"/learn/{lesson.game}/")
    for number, step in enumerate(lesson.steps):
        if number:
            page.keyboard.press("Enter")
            page.wait_for_url(f"**/{number}/", wait_until="commit")
        if step.tap == "#card-B4":  # after « Famille ! »
            page.click("#viewer .button")
        assert page.evaluate(FAULTS) == [], step.says


def test_a_child_is_led_through_both_lessons_and_into_a_real_game(site, new_tab):
    page = new_tab(site.url, locale="fr").page
    page.goto("/learn/socartes/1/")
    page.click("#card-A6")
    expect(page.locator("#notice")).to_contain_text("la petite main")
    page.click("#card-A5")
    expect(page.locator("#chooser .aim")).to_have_text("Bip")
    expect(page.locator("#notice")).to_be_hidden()
    page.go_back()
    expect(page.locator("#card-A5.aim")).to_be_visible()

    for lesson in LESSONS.values():
        walk(page, lesson)
    assert site.sql("SELECT count(*) FROM tables_table") == [(0,)]

    page.click(".aim")
    page.fill("[name=nickname]", "Léa")
    page.click("main button.primary")
    expect(page.locator("#live .poker")).to_be_visible()
