"""Runs Typst in a folder that holds the layout, its data and its pictures, and nothing else."""

import json
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from games.decks.pictures import picture_file
from games.decks.printing.compiling import compile_layout
from games.decks.printing.content import Content
from games.decks.subprocesses.parent import run_in_child
from games.decks.timing import TYPESETTING_SECONDS

LAYOUT_FOLDER = Path(__file__).parent / "layout"
FIRST_PICTOGRAM = "⌚"  # before it come signs such as © and ↔, which are better as letters
CSS_RULE = re.compile(r"^[.:]([\w-]+)[^{]*\{(.*?)\}", re.M | re.S)
COLOUR_BY_DAY = re.compile(r"--([\w-]+):\s*(?:var\(--day,\s*)?(#\w+)")


def typeset(deck: Content, pictures: Iterable[str], text: str) -> bytes:
    """Some sheets as a PDF. `text` is all that they say, to be searched for emoji."""
    emoji = emoji_in(text)
    return _run_typst(
        deck | {"emoji": emoji, "fractions": "⁄" in text}, {*pictures, *emoji}, "sheets.typ"
    )


def letters_without_font(letters: Iterable[str]) -> str:
    return "".join(
        json.loads(_run_typst({"letters": list(letters)}, (), "missing.typ", "<missing>"))
    )


def emoji_in(text: str) -> list[str]:
    """Those that Twemoji draws, longest first, since one may begin with another."""
    from emoji import distinct_emoji_list

    found = (e for e in distinct_emoji_list(text) if max(e) >= FIRST_PICTOGRAM and picture_file(e))
    return sorted(found, key=lambda emoji: (-len(emoji), emoji))


def _run_typst(deck: Content, pictures: Iterable[str], layout: str, label: str = "") -> bytes:
    static = Path(settings.STATICFILES_DIRS[0])
    with TemporaryDirectory(prefix="tablee-print-") as name:
        folder = Path(name)
        for file in (*LAYOUT_FOLDER.glob("*.typ"), static / "img" / "logo.svg"):
            shutil.copyfile(file, folder / file.name)
        data = deck | {"palette": read_palette(static / "css" / "shared" / "tokens.css")}
        arguments = (folder / layout, data, list(pictures), static / "fonts", label)
        return run_in_child(compile_layout, *arguments, seconds=TYPESETTING_SECONDS)


def read_palette(tokens: Path) -> dict[str, dict[str, str]]:
    """The style sheet's colours, so that paper and screen cannot drift apart.

    By selector, then by name: `palette["red"]["deep"]`, `palette["root"]["ink"]`.
    """
    palette: dict[str, dict[str, str]] = {}
    for name, body in CSS_RULE.findall(tokens.read_text("utf-8")):
        palette.setdefault(name, {}).update(COLOUR_BY_DAY.findall(body))
    return palette
