"""The limits that only a real server, or a real browser, can show."""

import http.client
from contextlib import ExitStack, closing, suppress

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts.limits import MAX_FORM_BYTES, MAX_HEAD_BYTES
from accounts.live.consumers import MAX_FRAMES_A_SECOND, MAX_PAGE_SOCKETS, TOO_MANY
from config.server.web_server import MAX_FRAME_BYTES
from tests.live.people import frame_with, table_of
from tests.live.server.test_sockets import PING, close_code


def answer(site, *request, **options):
    with closing(http.client.HTTPConnection("127.0.0.1", site.port, timeout=30)) as connection:
        connection.request(*request, **options)
        response = connection.getresponse()
        return response.status, response.read().decode()


def test_too_long_an_address_or_header_is_refused_in_both_languages(site):
    long = "a" * MAX_HEAD_BYTES
    for status, text in (
        answer(site, "GET", f"/?{long}"),
        answer(site, "GET", "/", "", {"A": long}),
    ):
        assert (status, "more than 64 KB" in text, "plus de 64" in text) == (413, True, True)
    assert answer(site, "GET", f"/?{long[1000:]}")[0] == 200


def test_a_body_in_chunks_is_refused_where_its_sender_can_read_why(site):
    status, text = answer(site, "POST", "/account/login/", iter([bytes(MAX_FORM_BYTES)] * 8))
    assert (status, "more than 256 KB" in text) == (413, True)


@pytest.mark.parametrize(
    "kind",
    [
        "multipart/form-data",
        "multipart/form-data; boundary=x",
        "application/x-www-form-urlencoded; charset=utf-7",
        "application/x-www-form-urlencoded; charset=hex",
        "text/plain; charset*=hex''%41",
    ],
)
def test_a_body_that_is_not_what_it_claims_gives_no_500(site, kind):
    part = b"--x\r\nContent-Disposition: form-data; name*=hex''%41\r\n\r\n+2AA-\xff\r\n--x--"
    headers = {"Content-Type": kind, "Cookie": f"tablee_csrf={'a' * 32}", "X-CSRFToken": "a" * 32}
    assert answer(site, "POST", "/account/login/?next=/%ff", part, headers)[0] in (200, 400)


@pytest.mark.parametrize("path", ["/static/%00", "/%00", "/%ff", "/static/../", "//[", "*"])
def test_an_odd_address_gives_no_500(site, path):
    assert answer(site, "GET", path)[0] in (400, 404)


def test_a_static_file_has_a_policy_too(site):
    with site.client() as client:
        headers = client.get("/static/js/shared/refusals.js").headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self'")


def test_too_big_a_frame_closes_the_socket_however_well_it_compresses(site):
    [lea] = table_of(site, "Léa", bots=1)
    with lea.socket() as socket:
        socket.send("a" * MAX_FRAME_BYTES)
        frame_with(socket, "could not be read")
        socket.send("a" * (MAX_FRAME_BYTES + 1))
        assert close_code(socket) == 1009


def test_a_flood_of_frames_closes_the_socket(site):
    [lea] = table_of(site, "Léa", bots=1)
    with lea.socket() as socket:
        with suppress(ConnectionClosed):
            for _ in range(25 * MAX_FRAMES_A_SECOND):
                socket.send(PING)
        assert close_code(socket) == TOO_MANY


def test_one_socket_too_many_is_refused_to_that_person_alone(site):
    lea, sam = table_of(site, "Léa", "Sam")
    with ExitStack() as sockets:
        for _ in range(MAX_PAGE_SOCKETS):
            sockets.enter_context(lea.socket())
        with pytest.raises(InvalidStatus, match="429"):
            lea.socket()
        with sam.socket() as socket:
            assert 'id="screen"' in socket.recv(30)


def test_a_page_shows_why_its_request_was_refused_until_one_succeeds(site, new_tab):
    page = new_tab(site.url).page
    page.goto("/rules/soft-poker/")
    too_big = {"values": {"a": "a" * MAX_FORM_BYTES}, "swap": "none"}
    page.evaluate("request => htmx.ajax('POST', '/language/', request)", too_big)
    expect(page.get_by_role("alert")).to_contain_text("more than 256 KB")
    page.locator("#calculator").dispatch_event("change")
    expect(page.get_by_role("alert")).to_have_count(0)
