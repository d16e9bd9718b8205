"""The site's colours, read from its style sheet so that paper and screen cannot drift apart."""

import re
from pathlib import Path

RULE = re.compile(r"^[.:]([\w-]+)[^{]*\{(.*?)\}", re.M | re.S)
COLOUR_BY_DAY = re.compile(r"--([\w-]+):\s*(?:var\(--day,\s*)?(#\w+)")


def read_palette(tokens: Path) -> dict[str, dict[str, str]]:
    """Hex colours by selector, then by name: `palette["red"]["deep"]`, `palette["root"]["ink"]`."""
    palette: dict[str, dict[str, str]] = {}
    for name, body in RULE.findall(tokens.read_text("utf-8")):
        palette.setdefault(name, {}).update(COLOUR_BY_DAY.findall(body))
    return palette
