"""Pictures reach cards by the browser's own clipboard, and by files dragged from the disk."""

import pytest
from playwright.sync_api import expect

from tests.decks.helpers import photo
from tests.live.browser.test_decks import open_the_panel, site, teacher  # noqa: F401

COPY_IMAGE = """async () => {
  const canvas = new OffscreenCanvas(9, 9);
  canvas.getContext("2d").fillRect(0, 0, 9, 9);
  const image = new ClipboardItem({ "image/png": await canvas.convertToBlob() });
  await navigator.clipboard.write([image]);
}"""
CELLS = "family\tcard\tclue\nVerbs\tput\tnow\nVerbs\tput\tthen\nVerbs\tgo\nVerbs\tto be"
PHOTO = "img[src^='/pictures/']"


@pytest.fixture
def page(site, new_tab, teacher):  # noqa: F811
    tab = new_tab(site.url, 1280, 800, permissions=["clipboard-read", "clipboard-write"])
    return open_the_panel(tab, teacher)


def drop(target, *files, address=None):
    target.scroll_into_view_if_needed()
    box, devtools = target.bounding_box(), target.page.context.new_cdp_session(target.page)
    items = [{"mimeType": "text/uri-list", "data": address}] if address else []
    data = {"items": items, "files": list(map(str, files)), "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        place = {"x": box["x"] + 9, "y": box["y"] + 9}
        devtools.send("Input.dispatchDragEvent", {"type": step, "data": data, **place})


def test_pictures_are_pasted_and_dropped_from_the_preview_to_the_editor(page, tmp_path):
    for name in ("Go.jpg", "put.jpg", "IMG_1.jpg"):
        (tmp_path / name).write_bytes(photo())
    report, cards = page.locator(".dropped"), page.locator(".pickable")
    page.click(".starts .primary")
    page.fill("[name=cells]", CELLS)
    page.click("#send .primary")
    expect(cards).to_have_count(4, timeout=60_000)
    page.wait_for_load_state()
    drop(page.locator("h1"), tmp_path)
    expect(report).to_contain_text("1 of 3.", timeout=60_000)
    expect(report).to_contain_text("IMG_1.jpg ». Rename it")
    report.get_by_role("button", name="Verbs · put · then").click()
    expect(cards.nth(1).locator(PHOTO)).to_be_visible(timeout=60_000)
    page.click("[name=confirm]")

    page.wait_for_url("**/change/")
    expect(cards.locator(PHOTO)).to_have_count(2)
    drop(cards.first, address=page.url)
    expect(report).to_contain_text("fetches nothing")
    page.evaluate(COPY_IMAGE)
    cards.last.hover()
    page.keyboard.press("ControlOrMeta+V")
    expect(cards.last.locator(PHOTO)).to_be_visible(timeout=60_000)
    cards.first.click()
    page.keyboard.press("Escape")
    expect(page.locator("#picker")).to_be_hidden()

    page.click(".shown-family >> text=Edit")
    page.wait_for_load_state()
    editors, clue = page.locator(".card-editor"), page.locator("[name=cards-2-clue]")
    expect(editors.locator(PHOTO)).to_have_count(3)
    page.evaluate("navigator.clipboard.writeText('went')")
    clue.press("ControlOrMeta+V")
    expect(clue).to_have_value("went")
    drop(editors.first, tmp_path / "IMG_1.jpg")
    expect(editors.locator(PHOTO)).to_have_count(4, timeout=60_000)
