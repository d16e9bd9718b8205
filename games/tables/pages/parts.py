"""A live page as named parts, of which only those that changed are rendered again."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils.safestring import SafeString

from games.tables.pages.rendering import Renderer, active_renderer


@dataclass(slots=True)  # never changed, but a frozen one takes three times as long to make
class Part:
    """One element with a stable id. Its context must compare by value."""

    id: str
    template: str
    context: dict[str, Any]
    slot: str = ""  # where the layout puts it; its id, by default
    lines: tuple[Any, ...] = ()  # when these only grow, the new ones are appended
    recurs: bool = False  # caches its HTML, so its context must be hashable

    def render(self, skip: int = 0, renderer: Renderer | None = None) -> SafeString:
        renderer = renderer or active_renderer()
        if self.recurs:
            return renderer.cached(self.template, id=self.id, **self.context)
        context = {"id": self.id, "lines": self.lines[skip:], "append": skip > 0, **self.context}
        return renderer.render(self.template, context)


@dataclass(frozen=True, slots=True)
class Page:
    layout: str
    context: dict[str, Any]
    parts: Sequence[Part]

    def render(self) -> SafeString:
        slots, renderer = defaultdict[str, SafeString](SafeString), active_renderer()
        for part in self.parts:
            slots[part.slot or part.id] += part.render(renderer=renderer)
        return renderer.render(self.layout, {**self.context, "slots": slots})

    def changes_from(self, shown: "Page | None") -> str:
        """HTML that turns `shown` into this page, as out-of-band swaps."""
        if shown is None or shown._frame() != self._frame():
            return self.render()
        pairs = zip(shown.parts, self.parts, strict=True)
        changed = [(old, new) for old, new in pairs if new is not old and new != old]
        if any(old.id != new.id for old, new in changed):
            return self.render()
        renderer = active_renderer()
        return "".join([new.render(_lines_kept(new, old), renderer) for old, new in changed])

    def _frame(self) -> object:
        return self.layout, self.context, len(self.parts)


def in_milliseconds(moment: datetime | None) -> int | None:
    """Epoch milliseconds, as JavaScript counts time."""
    return round(moment.timestamp() * 1000) if moment else None


def _lines_kept(new: Part, old: Part) -> int:
    count = len(old.lines)
    return count if count and new.context == old.context and new.lines[:count] == old.lines else 0
