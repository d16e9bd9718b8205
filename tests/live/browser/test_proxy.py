"""`serve --public-url` behind a real nginx, in real browsers."""

import ssl
import sys

import httpx
import pytest
from playwright.sync_api import expect

from tests.live.nginx import NAME, Nginx
from tests.live.site import Site, eventually, free_port

VISITOR = "127.0.0.2"  # on loopback, and yet not the proxy
FORWARDING = ("Host", "X-Forwarded-For", "X-Forwarded-Proto")
WATCH_THE_SIGN = """new MutationObserver(() => {
    if (document.getElementById("offline")?.hidden === false) throw Error("It said offline.");
}).observe(document, {subtree: true, attributeFilter: ["hidden"]})"""

COOKIES = ("tablee_csrf", "tablee_session", "tablee_utc_offset")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not Nginx.program():
        pytest.skip("Needs nginx: `apt install nginx` or `brew install nginx`.")
    site = Site(tmp_path_factory.mktemp("site")).migrated()
    site.public_port = free_port()
    site.public_url = f"https://{NAME}:{site.public_port}"
    try:
        yield site.start("--public-url", site.public_url)
    finally:
        site.kill()
    assert site.errors == ""


@pytest.fixture
def nginx(site, tmp_path):
    return lambda *without: Nginx(tmp_path, site.public_port, site.port, without)


@pytest.fixture
def visitor(site, new_tab):
    def open_tab(url=site.public_url):
        tab = new_tab(url, ignore_https_errors=True)
        tab.frames = []
        tab.page.on("websocket", lambda ws: ws.on("framereceived", lambda f: tab.frames.append(f)))
        return tab

    return open_tab


def invite_and_play(site, host, friend):
    """Each one's move shows on the other's page."""
    link = host.page.input_value("#invitation-link")
    assert link.startswith(f"{site.public_url}/join/")
    friend.page.goto(link)
    friend.page.fill("[name=nickname]", "Sam")
    friend.page.click("main button.primary")
    expect(host.page.locator("#screen")).to_contain_text("Sam")
    for tab in (host, friend):
        tab.page.click("#say-ready")
        expect(tab.page.locator("#say-ready")).to_have_count(0)
    host.reaches(1)
    host.tap(host.first_ask())
    eventually(lambda: len(site.log(host.table_id)) > 1)
    for tab in (host, friend):
        tab.reaches(len(site.log(host.table_id)))
    return link.split("/")[-2]


def secure_cookies(tab):
    return {cookie["name"]: cookie["secure"] for cookie in tab.page.context.cookies()}


def test_the_welcome_gives_both_addresses(site):
    assert f"Tablée is ready: {site.url}/" in site.output
    assert f"given in invitations: {site.public_url}/" in site.output
    assert "Only this computer" not in site.output


def test_a_parent_at_the_laptop_plays_with_someone_far_away(site, nginx, visitor):
    with nginx() as proxy:
        parent, friend = visitor(site.url), visitor()
        parent.set_table("Léa")
        code = invite_and_play(site, parent, friend)
        assert eventually(lambda: friend.page.wait_for_timeout(20) or friend.frames)
        assert secure_cookies(friend) == dict.fromkeys(COOKIES, True)
        assert secure_cookies(parent) == dict.fromkeys(COOKIES, False)
    assert " GET 200 " in proxy.logs
    assert code not in proxy.logs


def test_a_proxy_may_rewrite_the_host_and_forward_nothing(site, nginx, visitor):
    with nginx(*FORWARDING):
        host, friend = visitor(), visitor()
        host.set_table("Léa")
        invite_and_play(site, host, friend)
        assert eventually(lambda: friend.page.wait_for_timeout(20) or friend.frames)


def test_where_sockets_are_blocked_pages_poll_and_never_say_offline(site, nginx, visitor):
    with nginx("Upgrade", "Connection"):
        host, friend = visitor(), visitor()
        for tab in (host, friend):
            tab.page.add_init_script(WATCH_THE_SIGN)
        friend.page.goto("/")
        host.set_table("Léa", public=True)
        expect(friend.page.locator("#open")).to_contain_text("Léa")
        with friend.page.expect_response(lambda answer: answer.status == 204):
            pass  # a lobby that has not changed is not sent again
        expect(friend.page.locator("#lobby")).to_have_count(1)
        invite_and_play(site, host, friend)
        assert host.frames == friend.frames == []
        for tab in (host, friend):
            tab.page.goto("about:blank")  # before the proxy goes


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere loopback has one address.")
def test_a_login_lock_goes_by_the_real_address_whatever_the_visitor_claims(site, nginx):
    with nginx() as proxy:
        trust = ssl.create_default_context(cafile=proxy.folder / "fullchain.pem")
        trust.check_hostname = False
        headers = {"Host": f"{NAME}:{proxy.port}", "X-Forwarded-For": "203.0.113.9"}
        with httpx.Client(
            base_url=f"https://127.0.0.1:{proxy.port}",
            headers=headers | {"Origin": proxy.url},
            transport=httpx.HTTPTransport(verify=trust, local_address=VISITOR),
        ) as client:
            token = client.get("/account/login/").cookies["tablee_csrf"]
            fields = {"username": "lea", "password": "wrong", "csrfmiddlewaretoken": token}
            client.post("/account/login/", data=fields, headers={"Cookie": f"tablee_csrf={token}"})
    assert site.sql("SELECT ip_address FROM axes_accessattempt") == [(VISITOR,)]
