"""Fixtures for tests that start servers and browsers. Take the first that will do.

- `site` costs nothing. Touch only the people and tables that the test made.
- `new_site` is for a file that needs other settings, reads or changes the whole site, or leaves
  a tournament running. Such a file overrides `site` with it.
- `own_site` is for a test that stops, freezes or breaks its server.
- `Site(folder)` is a true first start.

Each `new_tab` costs half as much as a server. Let a `Person` or a `StagedTable` play the seats
that the test does not look at.
"""

import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from config.workers.cluster.servers import Redis
from tests.databases import private_postgres
from tests.live.site import Site
from tests.live.tabs import Tab

expect.set_options(timeout=20_000)

# Motion is dear with no GPU, and delays dialogs, which then open in the middle of a move.
USUAL_DEVICE = {"locale": "en", "reduced_motion": "reduce"}


def serving(folder, **environment):
    site = Site(folder, DJANGO_SETTINGS_MODULE="tests.live.settings", **environment)
    return site.migrated().serving()


@pytest.fixture(scope="package")
def shared_site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("shared")) as site:
        yield site


@pytest.fixture(scope="module")
def site(shared_site):
    """A server that other files have used, and will. It must log no warning or error."""
    yield shared_site
    errors = shared_site.errors
    shared_site.clear_errors()  # or the next file would fail too
    assert errors == ""


@pytest.fixture(scope="module")
def new_site(tmp_path_factory):
    """Starts a server with no people or games, and these variables, until the file's end."""
    with ExitStack() as stack:
        yield lambda **environment: stack.enter_context(
            serving(tmp_path_factory.mktemp("site"), **environment)
        )


@pytest.fixture
def own_site(tmp_path):
    """A server that a test starts and stops by itself."""
    site = Site(tmp_path).migrated()
    yield site
    site.kill()


@pytest.fixture
def redis_url(tmp_path):
    if not Redis.program():
        pytest.skip("Needs Redis: `apt install redis-server` or `brew install redis`.")
    with Redis(tmp_path / "redis") as server:
        yield server.url


@pytest.fixture
def database_url():
    with private_postgres() as server:
        yield server.url


@pytest.fixture(scope="package")
def chromium():
    """Playwright keeps an event loop on the main thread until the last live test has run.

    So a live test calls `asyncio.run` on another thread, and reads a site by `site.sql`.
    """
    with sync_playwright() as playwright:
        names = (
            "chromium-headless-shell",  # the lightest: it draws no window around each page
            "chromium",
            "chromium-browser",
            "google-chrome",
            playwright.chromium.executable_path,
        )
        path = os.environ.get("TABLEE_CHROMIUM") or next(filter(None, map(shutil.which, names)), "")
        if not Path(path).is_file():
            pytest.skip(
                "Needs Chromium: `apt install chromium`, `.venv/bin/playwright install chromium`, "
                "or set TABLEE_CHROMIUM to its path."
            )
        # A name that is not localhost, as a phone would use: no secure context, another Host.
        rule = "--host-resolver-rules=MAP laptop.test 127.0.0.1"
        yield playwright.chromium.launch(executable_path=path, args=[rule])


@pytest.fixture
def new_tab(chromium):
    """Opens a page on a device of its own. No page may raise or break the security policy."""
    tabs = []

    def open_tab(url, width=360, height=640, **options):
        context = chromium.new_context(
            base_url=url, viewport={"width": width, "height": height}, **USUAL_DEVICE | options
        )
        context.set_default_timeout(120_000)  # on a busy machine, imports and PDFs come last
        tabs.append(Tab(context.new_page()))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        # Never a page alone: closing one as it navigates hangs for good (crbug.com/536385539).
        tab.page.context.close()
    assert [fault for tab in tabs for fault in tab.faults] == []
