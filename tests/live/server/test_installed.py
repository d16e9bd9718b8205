"""What every way of installing must give. CI runs this on a wheel, and on a git URL."""

import json
import os
import re
from pathlib import Path

import psutil
import pytest

from tests.live.playing import play_socartes
from tests.live.site import TABLEE, Site, eventually

WHEREABOUTS = """
import json, accounts, config, games
from django.conf import settings
folders = [*settings.STATICFILES_DIRS, *settings.LOCALE_PATHS, *settings.TEMPLATES[0]["DIRS"]]
print(json.dumps([accounts.__file__, config.__file__, games.__file__, *map(str, folders)]))
"""
EVERY_MODULE = """
import importlib, pkgutil
extras = ("config.build_hook", "config.databases.postgresql", "games.socartes.bots.tuning")
for package in map(importlib.import_module, ["accounts", "config", "games"]):
    for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        if not found.name.startswith(extras):
            importlib.import_module(found.name)
import channels_redis.pubsub
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A true first start, in an empty folder."""
    site = Site(tmp_path_factory.mktemp("site"))
    with site.serving():
        yield site


def test_what_runs_is_the_copy_that_was_asked_for(site):
    checkout = Path(__file__).parents[3]
    command = os.environ.get("TABLEE_COMMAND")
    home = Path(command).parents[1] if command else checkout
    assert home.is_relative_to(checkout) == (command is None)
    assert TABLEE[-1] in psutil.Process(site.process.pid).cmdline()
    places = json.loads(site.run("shell", "--no-imports", "-v0", "-c", WHEREABOUTS).stdout)
    assert [place for place in places if not Path(place).is_relative_to(home)] == []


def test_every_module_has_what_it_imports(site):
    """The tests' own environment has much that a site's lacks."""
    done = site.run("shell", "--no-imports", "-c", EVERY_MODULE)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_whole_game_is_played_to_its_result(site):
    table = play_socartes(site)
    assert eventually(lambda: site.sql("SELECT 1 FROM tables_result WHERE table_id = ?", table))


def test_all_that_a_page_links_to_is_served_in_its_language(site):
    with site.client() as client:
        page = client.get("/", headers={"accept-language": "fr"}).text
        assert "Jouer contre des robots" in page
        fonts = ["/static/fonts/fredoka.woff2", "/static/fonts/fraunces.woff2"]
        for path in {*re.findall(r'(?:src|href)="(/.*?)"', page), *fonts}:
            assert client.get(path).status_code == 200, path
