"""Log entries, and their JSON form."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from random import Random
from typing import Any, ClassVar, TypeVar

from games.rules.errors import RuleError, gettext_noop

Seat = int
Card = str
Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of a game's log."""

    type: ClassVar[str]

    def to_json(self) -> Json:
        data: Json = {"type": self.type}
        for field in fields(self):
            value = getattr(self, field.name)
            data[field.name] = list(value) if isinstance(value, tuple) else value
        return data


@dataclass(frozen=True, slots=True)
class Move(Entry):
    """What a player chooses."""

    is_reply: ClassVar[bool] = False  # made during someone else's turn


@dataclass(frozen=True, slots=True)
class Outcome(Entry):
    """What chance decides."""


@dataclass(frozen=True, slots=True)
class Shuffle(Outcome):
    type = "shuffle"
    cards: tuple[Card, ...]


# The rules say what is left to chance; the caller brings the source of randomness.
Lot = Callable[[Random], Outcome]


def shuffling(pack: tuple[Card, ...]) -> Lot:
    return lambda source: Shuffle(tuple(source.sample(pack, len(pack))))


def against_shuffle(cards: tuple[Card, ...], pack: tuple[Card, ...]) -> RuleError | None:
    """Why `cards` are not the pack in some order, or None."""
    if sorted(cards) == sorted(pack):
        return None
    if extra := Counter(cards) - Counter(pack):
        template = gettext_noop("The shuffle has one card too many: %(name)s.")
        return RuleError(template, name=quoted(min(extra)))
    missing = min(set(pack) - set(cards))
    return RuleError(gettext_noop("The shuffle lacks a card: %(name)s."), name=quoted(missing))


def quoted(value: object) -> str:
    """A short, one-line echo of untrusted input, for a message."""
    try:
        text = json.dumps(value)
    except RecursionError:
        return "…"
    return text if len(text) <= 40 else text[:39] + "…"


def quoted_line(line: bytes) -> str:
    return quoted(line.decode(errors="replace").strip())


def read_number(data: Mapping[str, Any], name: str, default: int | None = None) -> int:
    value = data.get(name, default)
    if type(value) is not int:
        raise RuleError(gettext_noop('"%(field)s" must be a whole number.'), field=name)
    if abs(value) > 10**9:  # no message need echo thousands of digits
        raise RuleError(gettext_noop('"%(field)s" is far too large.'), field=name)
    return value


def read_text(data: Mapping[str, Any], name: str) -> str:
    value = data.get(name)
    if not isinstance(value, str):
        raise RuleError(gettext_noop('"%(field)s" must be a string.'), field=name)
    return value


def read_cards(data: Mapping[str, Any], name: str) -> tuple[Card, ...]:
    value = data.get(name)
    if not isinstance(value, list) or not all(isinstance(card, str) for card in value):
        raise RuleError(gettext_noop('"%(field)s" must be a list of card ids.'), field=name)
    return tuple(value)


Kind = TypeVar("Kind", bound=Entry)
_READERS: dict[object, Callable[[Mapping[str, Any], str], object]] = {
    int: read_number,
    str: read_text,
    tuple[Card, ...]: read_cards,
}


def read_entry(data: object, kinds: Iterable[type[Kind]]) -> Kind:
    """The entry that `data` spells, among `kinds`. Unknown fields are ignored."""
    if not isinstance(data, dict):
        raise RuleError(gettext_noop("An entry must be a JSON object."))
    name = read_text(data, "type")
    for kind in kinds:
        if kind.type == name:
            return kind(*(_READERS[field.type](data, field.name) for field in fields(kind)))
    raise RuleError(gettext_noop("This game has no entry of type %(name)s."), name=quoted(name))
