"""`make dev`, on a copy of the checkout that is edited as it runs."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress

import httpx
import pytest

from tests.docs.pages import ROOT
from tests.live.site import Site, eventually


@pytest.fixture
def site(tmp_path):
    for folder in ("accounts", "config", "games", "locale", "static", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for file in ("Makefile", "manage.py"):
        shutil.copy(ROOT / file, tmp_path)
    site = Site(tmp_path)
    # --old-file: this environment is installed already.
    flags = [f"PORT={site.port}", f"VENV={sys.prefix}", f"--old-file={sys.prefix}/.dev"]
    # A shell's background jobs ignore Ctrl-C, which is how watchfiles stops the server.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(
        ["make", "dev", *flags], cwd=tmp_path, env=site.environment, start_new_session=True
    ) as make:
        yield site
        os.killpg(make.pid, signal.SIGKILL)


def shows(site, path, *marks):
    with suppress(httpx.TransportError), site.client(timeout=60) as client:
        page = client.get(path)
        return page.is_success and all(mark in page.text for mark in marks)


def append(file, text):
    file.write_text(f"{file.read_text('utf-8')}\n{text}\n", "utf-8")


def test_edits_to_static_files_templates_and_code_are_served(site):
    lesson = "/learn/socartes/"
    eventually(lambda: shows(site, lesson), 120)

    append(site.folder / "static/css/shared/tokens.css", "/* new style */")
    assert shows(site, "/static/css/shared/tokens.css", "new style")

    append(site.folder / "templates/base.html", "new Django template")
    append(site.folder / "templates/socartes/_family.jinja", "new Jinja template")
    eventually(lambda: shows(site, lesson, "new Django template", "new Jinja template"), 120)

    append(
        site.folder / "config/urls.py",
        "from django.http import HttpResponse\n"
        "urlpatterns.append(path('new/', lambda request: HttpResponse('new code')))",
    )
    eventually(lambda: shows(site, "/new/", "new code"), 120)

    assert (site.folder / ".dev-data/tablee.sqlite3").exists()
    assert not site.sqlite_file.exists()  # that of TABLEE_DATA_DIR
