"""The pages at the top and under docs/, as far as tests need to read Markdown."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
DOCS = sorted((ROOT / "docs").glob("*.md"))
PAGES = [README, ROOT / "CONTRIBUTING.md", *DOCS]

_BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.DOTALL | re.MULTILINE)


def prose(page):
    return _BLOCK.sub("", page.read_text(encoding="utf-8"))


def links(page):
    """Each relative link, as a path and an anchor."""
    for target in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def code(page):
    """Each span of code, and each line of a block that is typed in a terminal."""
    yield from (" ".join(span.split()) for span in re.findall("`([^`]+)`", prose(page)))
    for language, block in _BLOCK.findall(page.read_text(encoding="utf-8")):
        if language in ("sh", "console", "powershell", "bat"):
            yield from block.splitlines()
