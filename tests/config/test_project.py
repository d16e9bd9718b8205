"""What holds of the project as a whole."""

import io
import re
from pathlib import Path

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po
from django.core.management import call_command
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[2]
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "pgettext_lazy": DEFAULT_KEYWORDS["pgettext"],
}


def marked_strings():
    sources = [
        p.read_bytes() for d in ("accounts", "config", "games") for p in (ROOT / d).rglob("*.py")
    ]
    for path in (ROOT / "templates").rglob("*.*"):
        code = templatize(path.read_text(encoding="utf-8"))
        sources.append("\n".join(line.strip() for line in code.splitlines()).encode())
    for source in sources:
        for _, message, _, context in extract("python", io.BytesIO(source), KEYWORDS):
            yield (message[0] if isinstance(message, tuple) else message), context


def as_list(strings):
    return list(strings) if isinstance(strings, tuple) else [strings]


@pytest.fixture(scope="module")
def french():
    with (ROOT / "locale/fr/LC_MESSAGES/django.po").open("rb") as source:
        return {(as_list(m.id)[0], m.context): m for m in read_po(source) if m.id}


def test_every_string_has_its_french_and_none_is_left_over(french):
    translated = {key for key, m in french.items() if all(as_list(m.string)) and not m.fuzzy}
    assert set(marked_strings()) == translated


def test_the_french_keeps_its_blanks_and_its_typography(french):
    for message in french.values():
        for english, text in zip(as_list(message.id), as_list(message.string), strict=True):
            assert {*re.findall(r"%\(\w+\)\w", english)} == {*re.findall(r"%\(\w+\)\w", text)}
            assert not re.search(r"[^\xa0][!?;:»](?!//)|«[^\xa0]|'|\u202f", text), text


def test_no_name_follows_a_word_that_it_would_elide(french):
    """Unless the sentence goes through `elision.filled`."""
    names = "name|seat|target|mover|asker|family|group|above|below"
    found = {
        english
        for (english, _), message in french.items()
        if re.search(rf"\b(de|que|le|la) %\(({names})\)", " ".join(as_list(message.string)), re.I)
    }
    assert found == {"It is %(mover)s’s turn…"}


@pytest.mark.django_db
def test_the_migrations_match_the_models():
    out = io.StringIO()
    call_command("makemigrations", "--check", "--dry-run", stdout=out)
    assert "No changes detected" in out.getvalue()
