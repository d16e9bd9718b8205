"""Finds the site's languages in the `locale` folder: see docs/translating.md."""

from gettext import GNUTranslations
from pathlib import Path

from django.conf.locale import LANG_INFO
from django.utils.translation import to_language


def find_languages(folder: Path) -> list[tuple[str, str]]:
    """Each one's code and its name for itself. English, the source's language, needs no file."""
    names = {}
    # By the source: git ignores the compiled file, which stays when a language is removed.
    for source in sorted(folder.glob("*/LC_MESSAGES/django.po")):
        if (compiled := source.with_suffix(".mo")).exists():
            code = to_language(source.parents[1].name)
            names[code] = _own_name(code, compiled)
    return list((names | {"en": "English"}).items())


def _own_name(code: str, compiled: Path) -> str:
    with compiled.open("rb") as file:
        name = GNUTranslations(file).pgettext("this file’s language, in that language", "English")
    if name == "English":  # not translated yet
        name = str(LANG_INFO.get(code, {}).get("name_local", code))
    return name[:1].upper() + name[1:]
