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
from jinja2.runtime import Context
from markupsafe import escape

from games.decks.templatetags.pictures import art, picture
from games.decks.words import capitalised
from games.tables.people import whose_turn


class Pen:
    """Draws in one language, which must be the active one. Asking Django for it is slow."""

    def __init__(self) -> None:
        folders: Any = settings.TEMPLATES[0]["DIRS"]
        self._jinja = jinja2.Environment(
            loader=_TightLoader(folders), autoescape=True, auto_reload=False
        )
        self._jinja.filters["capitalised"] = capitalised
        self._compiled = cache(self._compile)
        self._remembered = lru_cache(16_384)(lambda name, *items: self.draw(name, dict(items)))
        self._calls = {"_": cache(gettext), "art": art, "picture": picture}
        self._calls |= {"drawn": self.drawn, "each": self.each, "whose_turn": whose_turn}

    def draw(self, template: str, context: Mapping[str, Any]) -> SafeString:
        if not template.endswith(".jinja"):
            return SafeString(_tight(render_to_string(template, context)))
        # `Template.render` takes longer to gather its globals than most parts take to draw.
        compiled = self._compiled(template)
        names = _Names(self._jinja, {**self._calls, **context}, template, compiled.blocks)
        return SafeString("".join(compiled.root_render_func(names)))

    def drawn(self, template: str, **context: Hashable) -> SafeString:
        """For what comes again and again. Nothing but the context may change it."""
        return self._remembered(template, *context.items())

    def each(self, template: str, name: str, values: Iterable[Hashable]) -> SafeString:
        """`drawn` for each value, under that name."""
        return SafeString("".join([self._remembered(template, (name, one)) for one in values]))

    def _compile(self, template: str) -> jinja2.Template:
        compiled = self._jinja.get_template(template)
        compiled.root_render_func.__globals__["escape"] = _escape
        return compiled


def _escape(value: object) -> str:
    """Jinja's own would copy what is already HTML, which is most of what it is given."""
    if type(value) is SafeString:
        return value
    return str(value) if type(value) is int else escape(value)


def active_pen() -> Pen:
    return _pen_for(get_language())


def draw(template: str, context: Mapping[str, Any]) -> SafeString:
    return active_pen().draw(template, context)


@cache
def _pen_for(language: str) -> Pen:
    return Pen()


class _Names(Context):
    def call(self, function: Any, /, *arguments: Any, **named: Any) -> Any:
        """None of ours asks for the context, so nothing need look whether it does."""
        named.pop("_loop_vars", None)
        named.pop("_block_vars", None)
        return function(*arguments, **named)


class _TightLoader(jinja2.FileSystemLoader):
    def get_source(self, environment: jinja2.Environment, template: str) -> Any:
        source, *whereabouts = super().get_source(environment, template)
        return _tight(source), *whereabouts


def _tight(html: str) -> str:
    """Without the templates' indentation, which would be most of an update."""
    return re.sub(r" *\n\s*", "\n", html, flags=re.ASCII).strip(" \n")
