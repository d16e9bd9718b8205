"""What the site makes of a request, by who brought it and with which headers."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from config.server.proxies import as_sent
from config.settings.public import networks, public_address, public_url
from games.tables.pages.addresses import JoinLink

PUBLIC = "https://cards.example:8443"
LAPTOP, WIFI = "127.0.0.1:8000", "192.168.1.5:8000"


@pytest.fixture(autouse=True)
def public(settings):
    settings.PUBLIC_URL, settings.TRUSTED_PROXIES = PUBLIC, None


def seen(peer="127.0.0.1", kind="http", **headers):
    pairs = [(name.replace("_", "-").encode(), text.encode()) for name, text in headers.items()]
    scheme = "http" if kind == "http" else "ws"
    scope = as_sent({"type": kind, "scheme": scheme, "client": (peer, 1), "headers": pairs})
    host = dict(scope["headers"]).get(b"host", b"").decode()
    return f"{scope['scheme']}://{host}", scope["client"][0]


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "cards.example:8443", "x_forwarded_proto": "https"},
        {"host": "cards.example:8443"},
        {"host": "Cards.Example"},
        {"host": LAPTOP, "x_forwarded_for": "203.0.113.9"},
        {"host": "localhost:8000", "forwarded": "proto=https"},
        {"host": "upstream", "x_forwarded_host": "cards.example:8443"},
        {"host": LAPTOP, "origin": PUBLIC},
        {"host": "cards.example:8443", "origin": PUBLIC, "x_forwarded_proto": "http"},
    ],
)
def test_every_kind_of_proxy_leads_to_the_public_address(headers):
    assert seen(**headers)[0] == PUBLIC
    assert seen(kind="websocket", **headers)[0] == "wss://cards.example:8443"


def test_the_laptop_and_the_home_wifi_keep_their_own_addresses():
    assert seen(host=LAPTOP) == (f"http://{LAPTOP}", "127.0.0.1")
    assert seen("192.168.1.7", host=WIFI, origin=f"http://{WIFI}")[0] == f"http://{WIFI}"


def test_another_name_of_the_site_is_kept_through_its_proxy():
    assert seen(host="other.example", x_forwarded_proto="https")[0] == "https://other.example"
    assert seen(host=WIFI, origin=f"http://{WIFI}", x_forwarded_for="::2")[0] == f"http://{WIFI}"


def test_a_stranger_is_not_believed():
    claims = {"x_forwarded_for": "10.0.0.1", "x_forwarded_proto": "https"}
    claims |= {"x_forwarded_host": "cards.example:8443"}
    assert seen("192.168.1.7", host=WIFI, **claims) == (f"http://{WIFI}", "192.168.1.7")


@pytest.mark.parametrize(
    ("forwarded_for", "client"),
    [
        ("203.0.113.9", "203.0.113.9"),
        ("198.51.100.1, 203.0.113.9", "203.0.113.9"),
        ("198.51.100.1, 203.0.113.9, 10.0.0.2", "203.0.113.9"),
        ("203.0.113.9:4711", "203.0.113.9"),
        ("[2001:DB8::1]:4711", "2001:db8::1"),
        ("fe80::1%eth0", "fe80::1"),
        ("203.0.113.9, unknown", "::ffff:10.0.0.1"),
        ("", "::ffff:10.0.0.1"),
    ],
)
def test_the_client_is_the_last_address_that_is_not_a_proxy(settings, forwarded_for, client):
    settings.TRUSTED_PROXIES = ("10.0.0.0/8",)
    assert seen("::ffff:10.0.0.1", x_forwarded_for=forwarded_for)[1] == client
    assert seen("127.0.0.1", x_forwarded_for=forwarded_for)[1] == "127.0.0.1"


def test_with_https_only_a_silent_proxy_causes_no_loop_of_redirects(settings):
    settings.HTTPS_ONLY = True
    assert seen(host=LAPTOP)[0] == PUBLIC
    assert seen(host=LAPTOP, x_forwarded_proto="http")[0] == "http://cards.example:8443"


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://Cards.Example:443", "https://cards.example"),
        ("https://tablée.example", "https://xn--table-esa.example"),
        ("http://[2001:db8::1]:81", "http://[2001:db8::1]:81"),
    ],
)
def test_the_public_address_is_read_as_a_browser_writes_it(url, origin):
    assert public_address(public_url(url)).origin == origin


@pytest.mark.parametrize("url", ["cards.example", "https://a b", "https://a..b", "https://a/path"])
def test_an_address_that_cannot_work_is_refused(url):
    with pytest.raises(ImproperlyConfigured, match="must look like"):
        public_url(url)


def test_a_proxy_must_be_an_address_or_a_network():
    with pytest.raises(ImproperlyConfigured, match="TABLEE_TRUSTED_PROXIES"):
        networks(("nginx",))


@pytest.mark.parametrize("host", [LAPTOP, WIFI])
def test_invitations_carry_the_public_address_wherever_the_host_sits(host):
    invitation = JoinLink.to("BCDFG", f"http://{host}")
    assert (invitation.link, invitation.reachable) == (f"{PUBLIC}/join/BCDFG/", True)
