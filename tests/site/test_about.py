import re
import tomllib
from pathlib import Path

from games.site.about import libraries


def plain(name):
    return re.sub("[-_.]", "-", name).lower()


def test_every_dependency_is_credited_with_its_licence(client, db):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    needs = (need for need in project["project"]["dependencies"] if ";" not in need)
    page = plain(client.get("/about/").text)
    for name in (*(re.match(r"[\w.-]+", need)[0] for need in needs), "kombu"):
        assert f"<dt>{plain(name)}</dt>" in page
    assert "<dt>pytest</dt>" not in page
    assert [name for name, licence in libraries() if not licence] == []
