"""The terminal that the `tablee` command speaks to: its language, and what it can show."""

import codecs
import io
import locale
import os
import re
import sys


def terminal_language() -> str:
    """Its code, such as `pt-br`, whether or not the site has that language."""
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    spoken = next(filter(None, names), None) or locale.getlocale()[0] or ""
    language, _, region = re.split("[:.@]", spoken)[0].lower().partition("_")
    if len(language) > 3:  # Windows says French_France
        language, region = locale.normalize(language).partition("_")[0], ""
    return f"{language}-{region}" if region else language


def replace_what_cannot_be_shown() -> None:
    """On Windows, output to a file or a pipe is in a small alphabet, and a ♥ would raise."""
    out = sys.stdout
    if isinstance(out, io.TextIOWrapper) and codecs.lookup(out.encoding).name != "utf-8":
        out.reconfigure(errors="replace")


def can_show(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True
