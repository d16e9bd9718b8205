"""The commands as they are typed, and backups opened or tampered with."""

import io
import json
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

from games.site.backup.archive import MANIFEST


def tablee(*arguments):
    out, err = io.StringIO(), io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def refusal(*arguments):
    with pytest.raises(CommandError) as raised:
        tablee(*arguments)
    assert "\n" not in str(raised.value)
    return str(raised.value)


def members(path):
    with ZipFile(path) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def manifest_of(path):
    return json.loads(members(path)[MANIFEST])


def altered(path, files=(), **fields):
    """A copy whose checksums are right. A file that is None is left out."""
    content = members(path) | {MANIFEST: json.dumps(manifest_of(path) | fields)} | dict(files)
    with ZipFile(copy := path.with_name("altered.zip"), "w") as zipped:
        for name, data in content.items():
            if data is not None:
                zipped.writestr(name, data)
    return copy
