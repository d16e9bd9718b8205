"""Someone with several unhurried games goes from one to the next, and asks for turn mails."""

import json

import pytest
from playwright.sync_api import expect

from tests.live.people import Person, moves_in
from tests.live.site import Site
from tests.live.smtp import mail_server
from tests.live.staged_table import LONG_NAMES
from tests.live.turn_mails import (
    SETTINGS,
    leave_for_long,
    links_in_next_mail,
    registered,
    unhurried_table,
)

TURN = """SELECT version, display_name FROM tables_table t
    JOIN tables_seat ON table_id = t.id AND number = to_move
    JOIN accounts_user u ON u.id = user_id WHERE t.id = ?"""


@pytest.fixture
def post_office():
    with mail_server() as server:
        yield server


@pytest.fixture
def site(tmp_path, post_office):
    site = Site(tmp_path, DJANGO_SETTINGS_MODULE=SETTINGS, EMAIL_URL=post_office.url)
    with site.migrated().serving():
        yield site


def end_turn(person, table):
    person.table = table
    while (state := person.site.sql(TURN, table)[0])[1] == person.name:
        move = json.dumps(moves_in(person.page())[0])
        person.post(f"/tables/{table}/move/", version=state[0], move=move)


def test_every_page_about_turns(site, post_office, new_tab, inspector, language):
    ada, mamie = registered(site, "ada"), Person(site, LONG_NAMES[0])
    first, second, third = (unhurried_table(*pair) for pair in [(ada, mamie)] * 2 + [(mamie, ada)])
    site.sql("UPDATE accounts_user SET language = ?", language)
    tab = new_tab(site.url, locale=language)
    page = tab.page
    tab.look_as(ada)
    page.goto("/")
    expect(page.locator("#mine .primary")).to_have_count(2)
    inspector.look(tab, "home-turns")
    end_turn(ada, second)
    expect(page.locator("#mine .primary")).to_have_count(1)

    page.goto(f"/tables/{third}/")
    expect(offer := page.locator("#next-game a")).to_have_attribute("href", f"/tables/{first}/")
    inspector.look(tab, "next-game")
    offer.click()
    expect(page.locator("#next-game:not([data-url])")).to_be_attached()
    end_turn(ada, first)
    expect(offer).to_have_attribute("href", "/account/mails/")
    inspector.look(tab, "mails-suggested")
    offer.click()
    page.click("main button.primary")
    expect(page.locator("main .note")).to_contain_text("ada@example.org")
    inspector.look(tab, "mails-asked")
    inspector.visit(tab, "/account/", "account-mails")

    page.context.clear_cookies()
    inspector.visit(tab, links_in_next_mail(post_office)[0], "mails-confirm")
    page.click("main button.primary")
    expect(page.locator("main .note.good")).to_be_visible()
    leave_for_long(site, unhurried_table(ada, mamie))
    page.goto(links_in_next_mail(post_office)[1], wait_until="commit")
    expect(page.locator("[name=resume]")).to_be_visible()
    assert site.sql("SELECT wanted FROM turn_mails_subscription") == [(0,)]
    inspector.look(tab, "mails-stopped")
    inspector.visit(tab, "/account/mails/stop/old/", "mails-old-link")
    assert inspector.unvisited("games.turn_mails") == set()
