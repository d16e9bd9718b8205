"""Compiles the translations, for config/build_hook.py. It needs only Babel."""

import re
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

# As Django spells them. The longest fits the models' `language` fields.
FOLDER_NAME = re.compile(r"[a-z]{2,3}(_([A-Z]{2}|[A-Z][a-z]{3}|[0-9]{3}))?")


def compile_translations(locale: Path) -> None:
    for source in locale.glob("*/LC_MESSAGES/django.po"):
        try:
            _compile(source)
        except ValueError as error:
            raise SystemExit(f"{source}: {error}") from None


def _compile(source: Path) -> None:
    if not FOLDER_NAME.fullmatch(source.parents[1].name):
        raise ValueError("a language's folder is named like de, pt_BR or zh_Hans")
    if b"nplurals=INTEGER" in source.read_bytes():
        raise ValueError("fill in its Plural-Forms line")
    with source.open("rb") as po:
        catalog = read_po(po)
    for message in list(catalog)[1:]:  # after the header
        # Babel would fill an empty plural form with English, chosen by this language's rule.
        if message.fuzzy or not all(message.string or [""]):
            catalog.delete(message.id, message.context)
        elif errors := message.check(catalog):  # a wrong placeholder would crash a page
            raise ValueError(f"line {message.lineno}: {errors[0]}")
    with source.with_suffix(".mo").open("wb") as mo:
        write_mo(mo, catalog)
