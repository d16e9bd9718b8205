"""The launcher's parts. `tests/live/server/test_launcher.py` runs it whole."""

import socket
import time
from urllib.parse import urljoin

import httpx
import pytest

from config.launcher import log, ports, running, screen
from config.launcher.failures import Failure
from games.site.computer import choices
from games.site.locks import hold_data_folder
from tests.live.site import free_port


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, settings):
    monkeypatch.setenv("TABLEE_DATA_DIR", str(tmp_path))
    settings.DATA_DIR = tmp_path
    return tmp_path


@pytest.mark.parametrize("host", ["127.0.0.1", "127.0.0.2"])
def test_the_kept_port_comes_first_whenever_it_is_free_on_every_address(host):
    ports.keep_if_first(kept := free_port())
    with socket.create_server((host, kept)):
        ports.keep_if_first(other := next(ports.free_ports()))
    assert other != kept
    assert next(ports.free_ports()) == kept


def test_the_port_that_was_got_round_is_kept(monkeypatch):
    monkeypatch.setattr(ports, "DEFAULT_PORT", usual := free_port())
    with socket.create_server(("127.0.0.1", usual)):
        ports.keep_if_first(other := next(ports.free_ports()))
    assert next(ports.free_ports()) == other != usual


def test_a_port_that_cannot_be_is_refused():
    with pytest.raises(Failure, match="between 1 and 65535"):
        ports.keep(70_000)
    assert choices.load().port is None


def test_a_folder_held_by_something_else_gets_no_server_and_a_message(folder, monkeypatch):
    monkeypatch.setattr(running, "START_SECONDS", 0)
    monkeypatch.setattr(running, "STOP_SECONDS", 0.01)
    with hold_data_folder(folder):
        with pytest.raises(Failure, match="another program is using its data folder"):
            running.ensure_running(lambda: None)
        with pytest.raises(Failure, match="could not be stopped"):
            running.stop()


def test_the_log_is_bounded_private_and_keeps_the_latest(folder, monkeypatch):
    monkeypatch.setattr(log, "MAX_BYTES", 100)
    for number in range(1000):
        log.LogFile().write(f"{number}\n")
    assert log.log_path().read_text().endswith("999\n")
    assert sum(path.stat().st_size for path in folder.iterdir()) < 210
    assert [path.stat().st_mode & 0o077 for path in folder.iterdir()] == [0, 0]


@pytest.fixture
def opened(monkeypatch):
    links = []
    monkeypatch.setattr("webbrowser.open", lambda link: links.append(link) or True)
    monkeypatch.setattr(screen, "FIRST_VISIT_SECONDS", 0)
    monkeypatch.setattr(screen, "NEXT_VISIT_SECONDS", 0)
    return links


def test_a_waiting_tab_is_led_to_the_site_and_no_other_visitor_is(opened):
    (tab := screen.Tab()).show_starting()
    waiting = tab.server
    with httpx.Client(trust_env=False) as client:
        page = client.get(opened[0])
        assert "Tablée is starting" in page.text
        assert page.headers["Refresh"]
        tab.show_site("http://127.0.0.1:1/token/")
        assert client.get(urljoin(opened[0], "/")).status_code == 404
        assert len(opened) == 2  # since the first tab seemed closed
        for link in opened:
            assert client.get(link).headers["Location"] == "http://127.0.0.1:1/token/"
    for server in (waiting, tab.server):
        server.shutdown()
        server.server_close()


def test_a_browser_whose_command_never_ends_does_not_hold_the_launcher(monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda link: time.sleep(3600))
    monkeypatch.setattr(screen, "COMMAND_SECONDS", 0)
    assert screen.open_browser("http://127.0.0.1:1/")
