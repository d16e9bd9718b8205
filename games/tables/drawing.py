"""From a part's template to its HTML.

What is drawn at every move is in `.jinja` templates, which are several times faster than Django's.
Their strings are written `{{ _("…") }}`, which is a form that `makemessages` finds too.
"""

import re
from collections.abc import Hashable, Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

import jinja2
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from games.decks.templatetags.pictures import art, picture
from games.decks.words import capitalised


def draw(template: str, context: Mapping[str, Any]) -> SafeString:
    if template.endswith(".jinja"):
        return SafeString(_compiled(template).render(context))
    return SafeString(_tight(render_to_string(template, context)))


def drawn(template: str, **context: Hashable) -> SafeString:
    """For what comes again and again. Nothing but the context and the language may change it."""
    return _remembered(template, get_language(), *context.items())


def each(template: str, name: str, values: Iterable[Hashable]) -> SafeString:
    """`drawn` for each value, under that name."""
    language = get_language()
    return SafeString("".join([_remembered(template, language, (name, one)) for one in values]))


@lru_cache(maxsize=32_768)
def _remembered(template: str, language: str, *context: tuple[str, Hashable]) -> SafeString:
    return draw(template, dict(context))


def _tight(html: str) -> str:
    """Without the templates' indentation, which would be most of an update."""
    return re.sub(r" *\n\s*", "\n", html, flags=re.ASCII).strip(" \n")


class _TightLoader(jinja2.FileSystemLoader):
    def get_source(self, environment: jinja2.Environment, template: str) -> Any:
        source, *whereabouts = super().get_source(environment, template)
        return _tight(source), *whereabouts


@cache
def _environment() -> jinja2.Environment:
    folders: Any = settings.TEMPLATES[0]["DIRS"]
    made = jinja2.Environment(loader=_TightLoader(folders), autoescape=True, auto_reload=False)
    made.globals = {"_": gettext, "art": art, "drawn": drawn, "each": each, "picture": picture}
    made.filters["capitalised"] = capitalised
    return made


@cache
def _compiled(template: str) -> jinja2.Template:
    return _environment().get_template(template)
