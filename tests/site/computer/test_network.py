"""What This computer remembers, accepts and shows of how the site is reached."""

import subprocess
from pathlib import Path
from unittest.mock import Mock, patch

import pytest

from accounts.groups.actions import create_group
from accounts.groups.pupils import create_pupils, renew_login_card
from accounts.models import User
from config.management.commands.serve import left_to_page
from config.settings.public import public_url
from games.site.computer import choices, reach
from games.site.computer.public_address import PublicAddressForm
from tests.accounts.groups.people import PASSWORD, registered
from tests.tournaments import running as tournaments

COMPUTER = "/admin/computer/"
CHANGED = "The address has changed since login cards were printed."


@pytest.fixture(autouse=True)
def wifi(settings, tmp_path):
    """The computer's addresses, to be changed in place."""
    settings.DATA_DIR, settings.ALLOWED_HOSTS = tmp_path, ["*"]
    adapter = Mock(nice_name="wlan0", ips=[Mock(ip="192.168.1.20")])
    with patch("ifaddr.get_adapters", return_value=[adapter]):
        yield adapter.ips


@pytest.fixture
def teacher(db, client):
    person = registered("Durand")
    person.is_staff = person.is_superuser = True
    person.save()
    client.defaults["HTTP_HOST"] = "127.0.0.1"
    client.post("/account/login/", {"username": "Durand", "password": PASSWORD})
    return person


@pytest.mark.parametrize(
    "stored", ["", "{", "[1]", '{"phones": "yes", "port": 0, "public_url": 3}']
)
def test_a_damaged_file_lets_nobody_in(tmp_path, stored):
    (tmp_path / "computer.json").write_text(stored)
    assert choices.load() == choices.Choices()
    choices.save(port=8001)
    choices.save(phones=True)
    assert choices.load() == choices.Choices(8001, True, "")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  https://a-b.example/ ", "https://a-b.example"),
        ("A-B.example", "https://a-b.example"),
        ("a.example:8443/join/BCDFG/?to=http://b", "https://a.example:8443"),
        ("|  HTTPS:// a.example:443   |", "https://a.example"),
        ("http://a.example.", "http://a.example"),
        ("tablée.example", "https://xn--table-esa.example"),
        ("203.0.113.9:8000", "http://203.0.113.9:8000"),
        ("https://[2001:db8::1]/", "https://[2001:db8::1]"),
        (" ", ""),
    ],
)
def test_a_public_address_is_read_as_it_was_meant(typed, kept):
    form = PublicAddressForm({"public_url": typed})
    assert form.is_valid(), form.errors
    assert form.cleaned_data["public_url"] == kept == public_url(kept)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((text, "not a site’s") for text in ("tunnel", "my tunnel.example", "https://", "*")),
        *((text, "not a site’s") for text in (".example", "a.example:0", "a.example:99999")),
        *((text, "not a site’s") for text in ("me@a.example", "https://[", "a_b.example", "1.2.3")),
        ("ftp://a.example", "must begin with"),
        ("http://localhost:8000", "only on this computer"),
        ("0.0.0.0", "only on this computer"),
        ("192.168.1.20:8000", "its own network"),
    ],
)
def test_a_wrong_public_address_is_refused_with_its_cause(typed, cause):
    assert cause in PublicAddressForm({"public_url": typed}).errors["public_url"][0]


@pytest.mark.parametrize(
    ("name", "value"),
    [("HTTPS_ONLY", True), ("TRUSTED_PROXIES", ("10.0.0.1",)), ("REDIS_URL", "redis://redis")],
)
def test_the_page_decides_nothing_behind_a_proxy_or_with_many_processes(settings, name, value):
    assert left_to_page(None, "") == {"host", "public_url"}
    assert left_to_page("", "https://a.example") == set()
    setattr(settings, name, value)
    assert left_to_page(None, "") == set()


def test_make_run_passes_only_what_it_was_given(monkeypatch):
    def flags(*variables):
        command = ["make", "--dry-run", "--no-print-directory", "run", *variables]
        printed = subprocess.check_output(command, cwd=Path(__file__).parents[3], text=True)
        return printed.rpartition("tablee serve")[2].split()

    for name in ("HOST", "PORT", "MAKEFLAGS"):
        monkeypatch.delenv(name, raising=False)
    assert flags() == []
    assert flags("HOST=0.0.0.0", "PORT=81") == ["--host", "0.0.0.0", "--port", "81"]


def test_behind_a_proxy_the_page_shows_only_the_public_address(client, teacher, settings):
    settings.TRUSTED_PROXIES, settings.PUBLIC_URL = ("10.0.0.1",), "https://a.example"
    settings.LISTEN_HOST = "0.0.0.0"
    section = client.get(f"{COMPUTER}network/").text
    assert "https://a.example" in section
    assert "192.168" not in section
    assert "<form" not in section


def test_the_page_follows_the_computers_networks(client, teacher, server, settings, wifi):
    settings.LISTEN_HOST, server.phones = "0.0.0.0", {"192.168.1.20": {"192.168.1.7"}}
    wifi.append(Mock(ip="10.0.0.7"))
    page = client.get(COMPUTER).text
    assert page.index("http://192.168.1.20") < page.index("other addresses") < page.index("10.0.0")
    assert "1 device has come" in page
    del wifi[0]
    assert "No phone has come yet" in client.get(COMPUTER).text
    wifi.clear()
    assert "This computer is on no network" in client.get(COMPUTER).text


def test_a_choice_that_cannot_be_saved_holds_and_says_so(client, teacher, server, tmp_path):
    (tmp_path / "computer.json").unlink(missing_ok=True)
    (tmp_path / "computer.json").mkdir()
    page = client.post(f"{COMPUTER}phones/", {"phones": "on"}, follow=True).text
    server.listen_on.assert_called_once_with("0.0.0.0")
    assert "could not be saved" in page


def test_only_a_tournament_whose_players_are_shut_out_is_paused(client, teacher, server, decks):
    on_phones, elsewhere = tournaments.guests(4), tournaments.guests(4)
    cups = [tournaments.started(registered(f"Org{n}"), (on_phones, elsewhere)[n]) for n in (0, 1)]
    client.force_login(on_phones[0])
    server.sessions.return_value = {client.session.session_key}
    assert reach.let_phones_in(teacher, False).paused == reach.Games((), (cups[0].id,))
    assert [bool(tournaments.now(cup).paused_at) for cup in cups] == [True, False]


class TestPrintedCards:
    @pytest.fixture(autouse=True)
    def school(self, client, teacher, settings, decks):
        self.client, self.group = client, create_group(teacher, "CM1", closed=True)
        self.pupils = create_pupils(self.group, teacher, ["Inès", "Malo"])
        self.cards = f"{self.group.get_absolute_url()}cards/"
        client.get(self.cards)  # while no phone can come, which is no reason for a warning later
        settings.LISTEN_HOST = "0.0.0.0"
        assert self.warnings() == 0

    def warnings(self):
        pages = (COMPUTER, self.group.get_absolute_url(), self.cards)
        return sum(CHANGED in self.client.get(page).text for page in pages)

    def print(self, *pupils):
        fields = {"address": "http://10.0.0.7", "pupil": [pupil.handle for pupil in pupils]}
        return self.client.post(f"{self.cards}printed/", fields).status_code

    def test_a_new_address_is_told_until_every_card_is_printed_again(self, wifi):
        wifi[0].ip = "10.0.0.7"
        assert self.warnings() == 3
        assert "2 cards carry http://192.168.1.20" in self.client.get(COMPUTER).text
        assert (self.print(self.pupils[0]), self.warnings()) == (200, 3)
        assert (self.print(self.pupils[1]), self.warnings()) == (204, 0)

    def test_nothing_is_told_of_an_address_that_still_works_or_will(self, settings, wifi):
        settings.PUBLIC_URL = "https://a.example"
        assert self.warnings() == 0
        settings.PUBLIC_URL, settings.LISTEN_HOST = "", "127.0.0.1"
        assert self.warnings() == 0
        wifi.clear()
        assert self.warnings() == 0

    @pytest.mark.parametrize("page", ["computer", "group"])
    def test_the_warning_can_be_hidden_until_the_next_change(self, wifi, page):
        wifi[0].ip = "10.0.0.7"
        url = f"{COMPUTER}cards/" if page == "computer" else f"{self.cards}printed/"
        self.client.post(url, {"forget": ""})
        assert self.warnings() == 0
        wifi[0].ip = "10.0.0.8"
        assert self.warnings() == 3

    def test_a_new_card_has_no_old_address(self, teacher, wifi):
        wifi[0].ip = "10.0.0.7"
        for pupil in User.objects.filter(is_pupil=True):
            renew_login_card(self.group, teacher, pupil)
        assert self.warnings() == 0

    def test_a_quick_tunnels_address_is_not_printed_without_a_word(self, settings):
        settings.PUBLIC_URL = "https://some-words.trycloudflare.com"
        assert "lasts only until the tunnel stops" in self.client.get(self.cards).text
