import re

from tests.docs.pages import DOCS, PAGES, README, ROOT, anchors, code, links

SOURCE = re.compile(r"(accounts|benchmarks|config|docs|games|static|templates|tests)/[a-z0-9_./-]*")


def test_every_link_leads_to_a_file_and_a_heading():
    found = [(page.name, path, anchor) for page in PAGES for path, anchor in links(page)]
    assert any(anchor for *_, anchor in found)
    assert [
        f"{name}: {path.name}#{anchor}"
        for name, path, anchor in found
        if not path.exists() or (anchor and anchor not in anchors(path))
    ] == []


def test_the_readme_lists_every_page():
    listed = {path for path, _ in links(README)}
    assert [page.name for page in DOCS if page.resolve() not in listed] == []


def test_every_source_file_that_is_named_exists():
    named = [(page.name, text) for page in PAGES for text in code(page) if SOURCE.fullmatch(text)]
    assert named
    assert [(name, path) for name, path in named if not (ROOT / path).exists()] == []
