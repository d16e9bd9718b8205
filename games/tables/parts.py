"""A live page as named parts, of which only those that changed are drawn again."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString


@dataclass(frozen=True, slots=True)
class Part:
    """One element with a stable id. Its context must compare by value."""

    id: str
    template: str
    context: dict[str, Any]
    slot: str = ""  # where the layout puts it; its id, by default
    lines: tuple[Any, ...] = ()  # when these only grow, the new ones are appended

    def draw(self, skip: int = 0) -> SafeString:
        context = {"id": self.id, "lines": self.lines[skip:], "append": skip > 0, **self.context}
        return _tight(render_to_string(self.template, context))


@dataclass(frozen=True, slots=True)
class Page:
    layout: str
    context: dict[str, Any]
    parts: Sequence[Part]

    def draw(self) -> SafeString:
        slots: dict[str, SafeString] = defaultdict(SafeString)
        for part in self.parts:
            slots[part.slot or part.id] += part.draw()
        return _tight(render_to_string(self.layout, {**self.context, "slots": slots}))

    def changes_from(self, shown: "Page | None") -> str:
        """HTML that turns `shown` into this page, as out-of-band swaps."""
        if shown is None or shown._frame() != self._frame():
            return self.draw()
        return "".join(
            new.draw(skip=len(old.lines) if _extends(new, old) else 0)
            for old, new in zip(shown.parts, self.parts, strict=True)
            if new != old
        )

    def _frame(self) -> object:
        return self.layout, self.context, [part.id for part in self.parts]


def in_milliseconds(moment: datetime | None) -> int | None:
    """As a page's scripts count."""
    return round(moment.timestamp() * 1000) if moment else None


def _extends(new: Part, old: Part) -> bool:
    return new.context == old.context and new.lines[: len(old.lines)] == old.lines


def _tight(html: str) -> SafeString:
    """Without the templates' indentation, which would be most of an update."""
    return SafeString("\n".join(filter(None, (line.strip(" ") for line in html.split("\n")))))
