"""From a part's template to its HTML.

Parts rendered at every move are `.jinja` templates, which are several times faster than Django's.
Their strings are written `{{ _("…") }}`, which is a form that `makemessages` finds too.
"""

from collections.abc import Hashable, Iterable, Mapping, MutableMapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import jinja2
from django.template import engines
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from games.decks.templatetags.cards import front, riddle, written
from games.decks.templatetags.pictures import picture, unnamed_picture
from games.decks.words import capitalised
from games.tables.players import whose_turn


class Renderer:
    """Renders in one language, which must be the active one: looking that up each time is slow."""

    def __init__(self) -> None:
        loader = _DedentingLoader(template_roots())
        jinja = _Environment(loader=loader, autoescape=True, auto_reload=False)
        jinja.globals.update(_=cache(gettext), cached=self.cached, each=self.each)
        # Jinja calls a filter directly, and a function only after inspecting it.
        jinja.filters.update(
            capitalised=capitalised,
            front=front,
            picture=picture,
            riddle=riddle,
            unnamed_picture=unnamed_picture,
            whose_turn=whose_turn,
            written=written,
        )
        self._template = cache(jinja.get_template)
        self._cached = lru_cache(16_384)(lambda name, *items: self.render(name, dict(items)))

    def render(self, template: str, context: Mapping[str, Any]) -> SafeString:
        if not template.endswith(".jinja"):
            return SafeString(_dedented(render_to_string(template, context)))
        return SafeString(self._template(template).render(context))

    def cached(self, template: str, **context: Hashable) -> SafeString:
        """Renders once for each context, so the HTML must depend on nothing else."""
        return self._cached(template, *context.items())

    def each(self, template: str, name: str, values: Iterable[Hashable]) -> SafeString:
        """`cached` for each value, under that name."""
        return SafeString("".join([self._cached(template, (name, one)) for one in values]))


def template_roots() -> list[Path]:
    """The site's folder, then each app's own."""
    return [Path(folder) for folder in engines["django"].template_dirs]


def active_renderer() -> Renderer:
    return _renderer_for(get_language())


@cache
def _renderer_for(language: str) -> Renderer:
    return Renderer()


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict: each rendering copies the globals, and a `ChainMap` is slow to copy."""
        return {**self.globals, **(d or {})}


class _DedentingLoader(jinja2.FileSystemLoader):
    def get_source(self, environment: jinja2.Environment, template: str) -> Any:
        source, *rest = super().get_source(environment, template)
        return _dedented(source), *rest


def _dedented(html: str) -> str:
    """Without the templates' indentation, which would be most of an update."""
    return "\n".join(filter(None, [line.strip(" \t\r") for line in html.split("\n")]))
