"""What the docs tell people to type is there to be typed."""

import re
from functools import cache

from django.core.management import get_commands, load_command_class

from tests.docs.pages import PAGES, ROOT, code

MAKEFILE = (ROOT / "Makefile").read_text(encoding="utf-8")


def shown(program):
    """Each use of a program: its page, its first word, and the rest up to a comment or a pipe."""
    pattern = rf"(?:^|[\s/\\]){program} ([a-z][\w-]*)(.*?)(?= #| \| | &&|$)"
    found = [
        (page.name, *use)
        for page in PAGES
        for text in code(page)
        for use in re.findall(pattern, text)
    ]
    assert found
    return found


@cache
def flags_of(command):
    parser = load_command_class(get_commands()[command], command).create_parser("tablee", command)
    return {flag for action in parser._actions for flag in action.option_strings}


def test_every_tablee_command_exists_with_its_flags():
    uses = shown("tablee")
    assert [(page, command) for page, command, _ in uses if command not in get_commands()] == []
    assert [
        (page, command, flag)
        for page, command, rest in uses
        for flag in re.findall(r"--[\w-]+", rest)
        if flag not in flags_of(command)
    ] == []


def test_every_make_target_exists_with_its_variables():
    uses, targets = shown("make"), re.findall(r"^([\w-]+):", MAKEFILE, re.MULTILINE)
    assert [(page, target) for page, target, _ in uses if target not in targets] == []
    assert [
        (page, variable)
        for page, _, rest in uses
        for variable in re.findall(r"(\w+)=", rest)
        if f"$({variable})" not in MAKEFILE
    ] == []


def test_every_setting_is_one_that_something_reads():
    def settings_in(paths):
        texts = (path.read_text(encoding="utf-8") for path in paths)
        return {name for text in texts for name in re.findall(r"\bTABLEE_[A-Z_]+", text)}

    sources = [path for top in ("config", "tests") for path in (ROOT / top).rglob("*.py")]
    named = settings_in(PAGES)
    assert "TABLEE_DATA_DIR" in named
    assert named - settings_in([*sources, ROOT / "compose.yaml"]) == set()
