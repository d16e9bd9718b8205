"""The default mode with no fork, no uvloop and no UTF-8, as on Windows."""

import re
from pathlib import Path

import pytest

from tests.live.playing import play_socartes
from tests.live.site import Site

UNLIKE_LINUX = {
    "PYTHONPATH": str(Path(__file__).with_name("unlike_linux")),
    # A file that is opened with no encoding is then read as ASCII.
    **{"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"},
    "LANGUAGE": "fr",
    "TABLEE_PUBLIC_URL": "http://laptop.test",  # for which it would draw a QR code
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site"), **UNLIKE_LINUX)
    with site.serving():
        yield site


def test_a_whole_game_is_played_without_uvloop(site):
    assert site.run("shell", "-c", "import uvloop").returncode == 1
    play_socartes(site)


def test_a_qr_code_that_the_terminal_cannot_draw_is_left_out(site):
    assert "http://laptop.test/" in site.output
    assert "????" not in site.output


def test_a_pictures_type_does_not_depend_on_the_system(site):
    with site.client() as client:
        picture = re.search(r'src="(/[^"]*emoji[^"]*)"', client.get("/").text)[1]
        assert client.get(picture).headers["content-type"] == "image/svg+xml"


def test_a_deck_is_imported_and_printed(site):
    cards = [f"Cœur {number}" for number in range(6)]
    rows = ["famille,carte", *(f"Félins,{card}" for card in cards)]
    (site.folder / "deck.csv").write_text("\n".join(rows), encoding="utf-8")
    imported = site.run("import_deck", "deck.csv", "--name", "Cats")
    assert "F?lins: C?ur 0" in imported.stdout, imported.stderr
    printed = site.run("export_deck", "Cats", "deck.pdf")
    assert printed.returncode == 0, printed.stderr
    assert (site.folder / "deck.pdf").read_bytes().startswith(b"%PDF")


def test_a_backup_is_restored(site, tmp_path):
    assert site.run("backup", str(tmp_path / "site.zip")).returncode == 0
    other = Site(tmp_path, **UNLIKE_LINUX)
    assert other.run("restore", "site.zip").returncode == 0
    names = "SELECT name FROM decks_card ORDER BY id"
    assert other.sql(names) == site.sql(names) != []
