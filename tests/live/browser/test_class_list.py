"""A class list sent as a file, in a real browser."""

from playwright.sync_api import expect

from tests.live.browser.test_class import found_class, press


def test_a_file_is_asked_about_corrected_and_made_into_accounts(new_site, new_tab):
    teacher = new_tab(new_site().url)
    page = teacher.page
    found_class(teacher, ["Léa M.", "Sam"])
    page.goto(page.url.partition("cards/")[0] + "pupils/")
    # Heavier than a form may be, as a workbook with a school's logo is.
    content = "Roux;Léa\nPetit;Hugo\nAubry;Inès\nTotal;3".encode() + b"\n" * 300_000
    page.set_input_files(
        "[name=file]", {"name": "a.csv", "mimeType": "text/csv", "buffer": content}
    )
    press(teacher, "Continue")
    press(teacher, "Column 2")
    page.get_by_role("checkbox", name="Row 2").uncheck()
    expect(page.locator("[name=size]")).to_have_text("Create 2 accounts")
    page.get_by_label("Name for row 3").fill("Nina")
    with page.expect_navigation():
        page.keyboard.press("Enter")  # which creates nothing, and loses nothing
    press(teacher, "Create 2 accounts")
    expect(page.locator(".login-cards .holder b")).to_have_text(["Léa R.", "Nina"])
