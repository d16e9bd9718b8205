import re
import sys

import pytest
from django.core.management import get_commands

from config.cli import main


@pytest.fixture
def tablee(monkeypatch, capsys):
    def run(*words, language="en"):
        monkeypatch.setenv("LANGUAGE", language)
        monkeypatch.setattr(sys, "argv", ["tablee", *words])
        monkeypatch.setattr("django.setup", lambda: None)  # done, and it would reset the logging
        main()
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("words", [[], ["--help"]])
def test_with_no_command_it_lists_all_of_ours_and_few_of_djangos(tablee, words):
    ours = {name for name, app in get_commands().items() if app.startswith(("config", "games"))}
    listed = set(re.findall(r"^  (\w+) +\S", tablee(*words), re.M))
    assert listed == ours - {"migrate"} | {"createsuperuser", "changepassword"}


def test_the_list_is_in_the_terminals_language(tablee):
    assert "Pour jouer" in tablee(language="fr")


def test_the_version_is_tablees(tablee):
    assert re.fullmatch(r"Tablée \d\S+, Django 5\S+\n", tablee("--version"))
