"""The folders that make.py has written, one for each release."""

import json
import re
from functools import cached_property
from pathlib import Path
from zipfile import ZipFile

from tests.docs.pages import ROOT


class Release:
    def __init__(self, folder):
        self.folder, self.backup = folder, folder / "backup.zip"

    def __str__(self):
        return self.folder.name

    @cached_property
    def shown(self):
        return json.loads((self.folder / "shown.json").read_bytes())

    def file(self, name):
        with ZipFile(self.folder / "files.zip") as files:
            return files.read(name)

    def unpack_site(self, folder):
        with ZipFile(self.folder / "site.zip") as site:
            site.extractall(folder)


RELEASES = [Release(path.parent) for path in sorted(Path(__file__).parent.glob("*/shown.json"))]
assert RELEASES


def programs_of(page):
    """The blocks of Python on a page of the manual: today's, and then each release's."""
    printed = {"today": (ROOT / "docs" / page).read_bytes()}
    printed |= {str(release): release.file(page) for release in RELEASES}
    return {
        name: re.findall(r"```python\n(.*?)```", text.decode(), re.DOTALL)
        for name, text in printed.items()
    }


def as_far_as(now, before):
    """`now`, without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(before, dict):
        return {key: as_far_as(now[key], before[key]) for key in now if key in before}
    if isinstance(now, list) and isinstance(before, list) and len(now) == len(before):
        return [*map(as_far_as, now, before)]
    return now
