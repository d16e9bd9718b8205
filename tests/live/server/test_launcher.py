"""The real launcher and its server, with a program that stands for the browser."""

import json
import os
import shlex
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from tests.live.server.test_no_room import LIMITED
from tests.live.site import TABLEE, eventually

# What a desktop's entry runs, with no output at all, as under pythonw.exe.
DESKTOP = [
    sys.executable,
    "-c",
    "import runpy, sys; sys.stdout = sys.stderr = None;"
    "runpy.run_module('config.launcher', run_name='__main__')",
]
BROWSER = """
import json, os, pathlib, sys, time, urllib.request as web
fetch = web.build_opener(web.ProxyHandler({}), web.HTTPCookieProcessor()).open
while (page := fetch(sys.argv[2])).headers["Refresh"]:
    time.sleep(0.1)
pathlib.Path(sys.argv[1], "argument").write_text(sys.argv[2])
draft = pathlib.Path(sys.argv[1], f"{os.getpid()}.draft")
draft.write_text(json.dumps([page.url, page.read().decode()]))
draft.rename(draft.with_suffix(".tab"))
"""


@pytest.fixture
def site(own_site):
    script = own_site.folder / "browser.py"
    script.write_text(BROWSER)
    own_site.environment["BROWSER"] = shlex.join([sys.executable, str(script), str(script.parent)])
    own_site.environment["BROWSER"] += " %s"
    own_site.data = own_site.sqlite_file.parent
    yield own_site
    own_site.run("open", "--stop").check_returncode()


def tabs(site, count):
    """Each one's last address and its page."""
    eventually(lambda: len([*site.folder.glob("*.tab")]) == count)
    found = [json.loads(path.read_text()) for path in site.folder.glob("*.tab")]
    for path in site.folder.glob("*.tab"):
        path.unlink()
    return found


def kept_port(site):
    return json.loads((site.data / "computer.json").read_text())["port"]


def test_two_launchers_after_a_crash_start_one_server_beside_a_stranger_on_the_port(site):
    (site.data / "computer.json").write_text(json.dumps({"port": site.port}))
    (site.data / "serving.json").write_text(json.dumps({"address": site.url, "pid": os.getpid()}))
    with socket.create_server(("127.0.0.1", site.port)) as stranger:
        launchers = [subprocess.Popen(DESKTOP, env=site.environment) for _ in range(2)]
        assert [launcher.wait() for launcher in launchers] == [0, 0]
        stranger.setblocking(False)
        with pytest.raises(BlockingIOError):
            stranger.accept()

    [link] = {link for link, _ in tabs(site, 2)}
    assert "/administrator/" in link
    assert urlsplit(link).port != site.port
    assert kept_port(site) == site.port
    pid = json.loads((site.data / "serving.json").read_text())["pid"]
    assert os.getsid(pid) == pid  # so no terminal's end reaches it
    logs = "".join(path.read_text() for path in site.data.glob("*.log"))
    assert "ERROR" not in logs
    assert link.split("/")[-2] not in logs

    assert site.run("open", "--stop").stdout == "Tablée has stopped.\n"
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", urlsplit(link).port))


def test_a_site_that_serve_runs_is_opened_and_its_port_is_kept(site):
    site.environment["DJANGO_SUPERUSER_PASSWORD"] = "seven families"
    site.run("createsuperuser", "--noinput", "--username", "maud").check_returncode()
    site.start()

    site.run("open").check_returncode()
    assert tabs(site, 1)[0][0] == f"{site.url}/"
    assert kept_port(site) == site.port

    said = site.run("open", "--recover").stdout
    [(link, page)] = tabs(site, 1)
    assert 'type="password"' in page
    assert link.split("/")[-2] not in said
    argument = (site.folder / "argument").read_text()  # which other users of the computer can read
    assert link.split("/")[-2] not in argument
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", urlsplit(argument).port))

    site.environment |= {"BROWSER": "false", "PATH": ""}
    said = site.run("open").stdout
    assert f"No browser could be opened. Open this link in one: {site.url}/" in said
    assert site.process.poll() is None


def a_file_for_a_folder(site):
    site.environment["TABLEE_DATA_DIR"] = str(site.sqlite_file / "<b>")


def a_bad_setting(site):
    site.environment["TABLEE_LOG_LEVEL"] = "loud"


def a_damaged_database(site):
    site.sqlite_file.write_bytes(b"no database" * 1000)


def a_later_release(site):
    site.sql("INSERT INTO django_migrations VALUES (NULL, 'tables', '9999_later', '2099-01-01')")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (a_file_for_a_folder, "ne peut pas utiliser son dossier de données"),
        (a_bad_setting, "TABLEE_LOG_LEVEL doit valoir"),
        (a_damaged_database, "est endommagé"),
        (a_later_release, "plus récente"),
    ],
)
def test_a_failure_is_shown_in_the_desktops_language(site, spoil, words):
    spoil(site)
    ended = subprocess.run(DESKTOP, env=site.environment | {"LANGUAGE": "fr"})
    [(_, page)] = tabs(site, 1)
    assert ended.returncode == 1
    assert '<html lang="fr">' in page
    assert words in page
    assert "<b>" not in page


def test_a_full_disk_is_shown_though_nothing_can_be_written(site):
    (site.data / "secret-key").write_text("key")
    # The limit would hold for the browser too, so this one only prints.
    show = f"{sys.executable} -c 'import sys, httpx; print(httpx.get(sys.argv[1]).text)' %s"
    ended = subprocess.run(
        [sys.executable, "-c", LIMITED, *TABLEE, "open"],
        env=site.environment | {"PYTHONDONTWRITEBYTECODE": "1", "BROWSER": show, "NO_PROXY": "*"},
        capture_output=True,
        encoding="utf-8",
    )
    assert ended.returncode == 1
    assert ended.stderr.startswith("The disk is full.")
    assert "<p>The disk is full." in ended.stdout
