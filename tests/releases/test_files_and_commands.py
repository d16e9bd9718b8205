"""What an earlier release wrote is still read, and what it accepted still is."""

import json
import re

import pytest

from tests.docs.pages import ROOT
from tests.docs.test_commands import flags_of
from tests.releases.stored import RELEASES, as_far_as
from tests.site.backup.files import tablee

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=str)


def test_a_record_replays_as_it_did(release, tmp_path):
    (file := tmp_path / "record.json").write_bytes(release.file(file.name))
    told = json.loads(tablee("replay", file, "--json")[0])
    assert as_far_as(told, release.shown["replay"]) == release.shown["replay"]


def test_exported_decks_are_read_as_they_were(release, db, settings, tmp_path):
    release.unpack_site(tmp_path)
    settings.MEDIA_ROOT = tmp_path / "pictures"  # a spreadsheet only names its photos
    for name, deck in release.shown["decks"].items():
        (file := tmp_path / name).write_bytes(release.file(name))
        read = json.loads(tablee("import_deck", file, "--dry-run", "--json")[0])
        assert as_far_as(read, deck) == deck


def test_commands_keep_their_flags(release):
    for command, flags in release.shown["flags"].items():
        assert {*flags} <= flags_of(command), command


def test_environment_variables_are_still_read(release):
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("config/**/*.py"))
    assert {*release.shown["variables"]} <= {*re.findall(r'env[\w.]*\("(\w+)"', source)}
