"""From a new site's first page to Stop Tablée, as a teacher with no terminal goes."""

import re

from playwright.sync_api import expect

from tests.accounts.people import NEW_PASSWORD, PASSWORD
from tests.live.people import table_of

USERNAME = "Anticonstitutionnellement"


def launch_path(site, recover=False):
    """From another process, as the launcher does."""
    code = f"from games.site.computer.launch import launch_path; print(launch_path({recover}))"
    return site.run("shell", "--no-imports", "-c", code).stdout.strip()


def choose_password(page, password):
    page.fill("[name=password]", password)
    page.fill("[name=password_again]", password)
    with page.expect_navigation():
        page.locator("main button.primary").first.click()


def test_a_teacher_sets_up_recovers_and_stops(own_site, new_tab, inspector, language):
    site = own_site.start()
    page = (tab := new_tab(site.url, locale=language)).page
    referrers = []
    page.on("request", lambda request: referrers.append(request.headers.get("referer", "")))

    inspector.visit(tab, first := re.search(r"/account/administrator/\S+", site.output)[0], "first")
    page.fill("[name=username]", USERNAME)
    choose_password(page, PASSWORD)
    expect(page.locator("#health .good")).to_be_visible()
    inspector.look(tab, "computer-welcome")

    page.goto("about:blank")  # or this page, which polls, would go to the login meanwhile
    page.context.clear_cookies()
    inspector.visit(tab, recovery := launch_path(site, recover=True), "recover")
    choose_password(page, NEW_PASSWORD)
    expect(page.locator(".account > summary")).to_contain_text(USERNAME[:20])
    assert f"{site.url}/" in referrers
    assert not [sent for sent in referrers if first in sent or recovery in sent]

    [lea] = table_of(site, "Léa", bots=1)
    page.click(".account > summary")
    page.click(".account [href='/admin/computer/']")
    page.click("#stop a")
    expect(page.locator("main b")).to_contain_text("1")
    inspector.look(tab, "stop")
    with page.expect_navigation():
        page.click("main .grave")
    assert site.process.wait(30) == 0
    inspector.look(tab, "stopped")
    [logged] = site.errors.splitlines()
    assert logged.endswith("password was replaced from the launcher.")

    site.start()
    page.reload()  # which must not send the form again
    expect(page.locator("main .grave")).to_be_visible()
    assert site.sql("SELECT status FROM tables_table WHERE id = ?", lea.table) == [("playing",)]
