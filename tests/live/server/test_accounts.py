"""Accounts on a real server, with real sockets, mail and browser."""

import re
from contextlib import contextmanager
from io import BytesIO
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from accounts.live.consumers import RELOAD
from tests.accounts.people import NEW_PASSWORD, PASSWORD, TWICE
from tests.live.people import Person, frame_with
from tests.live.site import Site
from tests.live.smtp import mail_server

PEOPLE = "/admin/accounts/user/"


@pytest.fixture(scope="module")
def post_office():
    with mail_server() as server:
        yield server


@pytest.fixture(scope="module")
def site(post_office, new_site):
    """It answers to any name, as on a classroom's network."""
    return new_site(EMAIL_URL=post_office.url, TABLEE_ALLOWED_HOSTS="*")


def registered(site, name, url="/account/register/"):
    person = Person(site, name)
    passwords = {"password": PASSWORD, "password_again": PASSWORD}
    person.post(url, username=name, email=f"{name}@example.org", **passwords)
    [(person.id,)] = site.sql("SELECT id FROM accounts_user WHERE username = ?", name)
    return person


@pytest.fixture(scope="module")
def prof(site):
    return registered(site, "prof", re.search(r"/account/administrator/\S+", site.output)[0])


@contextmanager
def sent_away(person, pings=False):
    with person.socket("lobby") as socket:
        socket.recv(30)
        yield
        if pings:
            socket.send('{"type": "ping"}')
        with pytest.raises(ConnectionClosed) as closed:
            frame_with(socket, lambda frame: False)
        assert closed.value.rcvd.code == RELOAD


def test_logging_out_closes_this_browsers_sockets_and_a_new_password_all(site):
    phone, laptop = registered(site, "ana"), Person(site, "ana")
    laptop.post("/account/login/", username="ana", password=PASSWORD)
    with laptop.socket("lobby") as other:
        other.recv(30)
        with sent_away(phone):
            phone.post("/account/logout/")
        other.send('{"type": "ping"}')
        assert other.recv(30)
    phone.post("/account/login/", username="ana", password=PASSWORD)
    with sent_away(laptop), sent_away(phone):
        phone.post("/account/password/", current_password=PASSWORD, **TWICE)


@pytest.mark.parametrize("way", ["ban", "untick", "password", "delete"])
def test_the_panel_closes_sockets(site, prof, way):
    person = registered(site, way)
    url, fields = {
        "ban": ("", {"action": "ban", "_selected_action": person.id}),
        "untick": ("change/", {"username": way, "display_name": way, "role": "player"}),
        "password": ("password/", {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}),
        "delete": ("delete/", {"post": "yes"}),
    }[way]
    with sent_away(person):
        prof.post(PEOPLE + (url and f"{person.id}/{url}"), **fields)


def test_logging_in_closes_the_sockets_of_whoever_was_there(site, prof):
    guest = Person(site, "Sam").set_table()
    with sent_away(guest):
        guest.post("/admin/login/", username="prof", password=PASSWORD)


def test_a_password_set_by_another_process_closes_sockets_at_their_next_heartbeat(site):
    code = (
        "from accounts.models import User; person = User.objects.get(username='tom');"
        "person.set_password('another'); person.save()"
    )
    with sent_away(registered(site, "tom"), pings=True):
        assert site.run("shell", "-c", code).returncode == 0


def test_a_mailed_link_ignores_the_host_header_and_closes_sockets(site, post_office):
    zoe, browser = registered(site, "zoe"), Person(site, "zoe")
    token = browser.http.cookies["tablee_csrf"]
    headers = {"Host": "other.test", "Cookie": f"tablee_csrf={token}", "X-CSRFToken": token}
    browser.http.post("/account/forgotten/", data={"email": "zoe@example.org"}, headers=headers)
    mail = post_office.mails.get(timeout=30)
    link = re.search(r"http\S+", mail.get_content())[0]
    assert (mail["To"], link.startswith(f"{site.url}/")) == ("zoe@example.org", True)
    with sent_away(zoe):
        assert "is changed" in browser.post(browser.http.get(link).url, **TWICE).text


def test_a_lock_writes_nothing_to_the_terminal(site):
    guesser = Person(site, "")
    tries = [guesser.post("/account/login/", username="eve", password="no") for _ in range(6)]
    assert (tries[-1].status_code, site.errors) == (429, "")


def test_a_bad_email_url_gets_one_line(tmp_path):
    done = Site(tmp_path, EMAIL_URL="smtp://me:se/cret@mail").run("serve", "--port", "0")
    [line] = done.stderr.splitlines()
    assert (done.returncode, "EMAIL_URL must" in line, "cret" in line) == (1, True, False)


def test_a_guest_registers_picks_an_avatar_and_keeps_their_game(site, new_tab):
    lea = new_tab(site.url)
    lea.set_table("Léa", people=1, bots=1)
    table, page = lea.page, lea.page.context.new_page()
    page.goto("/")
    menu = page.locator(".account .panel")
    for close in (lambda: page.keyboard.press("Escape"), lambda: page.mouse.click(2, 300)):
        page.click(".account > summary")
        expect(menu).to_be_visible()
        close()
        expect(menu).to_be_hidden()
    page.click(".account > summary")
    page.get_by_role("link", name="Create an account").click()
    page.fill("[name=username]", "Léa2016")
    for name in TWICE:
        page.fill(f"[name={name}]", PASSWORD)
    with table.expect_navigation():  # her other tab loads again, as who she now is
        page.get_by_role("button", name="Create my account").click()

    page.get_by_role("searchbox").press_sequentially("fox")
    expect(page.locator("#found button").first).to_have_attribute("value", "🦊")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".account > summary img")).to_have_attribute("src", re.compile("1f98a"))
    expect(table.locator(".table")).to_be_visible()
    seated = "SELECT username, display_name FROM accounts_user u JOIN tables_seat ON user_id = u.id"
    assert site.sql(f"{seated} WHERE table_id = ?", lea.table_id) == [("Léa2016", "Léa")]

    page.goto("/account/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download all my data").click()
    with ZipFile(BytesIO(download.value.path().read_bytes())) as archive:
        assert "Léa2016" in archive.read("account.json").decode()
