"""Families that are close, in theme or in name, are easily confused: they make a game harder."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from django.db import models
from django.utils.translation import pgettext_lazy
from rapidfuzz.distance import Indel

from games.decks.colours import least_used_colour, own_emblem
from games.decks.faces import FamilyFace
from games.decks.words import plain, themes_of, without_article

ALIKE = 0.8  # of two spellings, from 0 to 1: « stalactite » and « stalagmite »
TRIES = 12
_SMALL_WORDS = {
    "famille",
    "family",
    "avec",
    "dans",
    "pour",
    "with",
    "from",
    "les",
    "des",
    "the",
    "and",
}

Pair = tuple[int, int]  # two places in a list of families


class Level(models.TextChoices):
    EASY = "easy", pgettext_lazy("difficulty", "Easy")
    MIXED = "mixed", pgettext_lazy("difficulty", "Mixed")
    TRICKY = "tricky", pgettext_lazy("difficulty", "Tricky")


@dataclass(frozen=True, slots=True)
class _Traits:
    themes: frozenset[str]
    words: frozenset[str]
    cards: frozenset[str]
    pictures: frozenset[str]

    @classmethod
    def of(cls, family: FamilyFace) -> "_Traits":
        words = (word for word in plain(family.name).split() if word not in _SMALL_WORDS)
        return cls(
            frozenset(map(_stem, themes_of(family.themes))) - {""},
            frozenset(_stem(word) for word in words if len(word) > 2),
            frozenset(_stem(card.name) or card.name for card in family.cards),
            frozenset(card.picture for card in family.cards) - {""},
        )

    def close_to(self, other: "_Traits") -> bool:
        shared_themes = len(self.themes & other.themes)
        return (
            0 < len(self.themes | other.themes) <= 2 * shared_themes
            or bool(self.pictures & other.pictures)
            or _any_alike(self.words, other.words)
            or _any_alike(self.cards, other.cards)
        )


def _stem(name: str) -> str:
    bare = plain(without_article(name))
    return bare[:-1] if len(bare) > 3 and bare[-1] in "sx" else bare


def _any_alike(these: frozenset[str], those: frozenset[str]) -> bool:
    return not these.isdisjoint(those) or any(
        Indel.normalized_similarity(this, that) >= ALIKE
        for this in these
        for that in those
        if len(this) + len(that) > 10
    )


def close_pairs(families: Sequence[FamilyFace]) -> list[Pair]:
    traits = list(enumerate(map(_Traits.of, families)))
    return [(a, b) for (a, one), (b, other) in combinations(traits, 2) if one.close_to(other)]


@dataclass(frozen=True, slots=True)
class Gauge:
    count: int
    pairs: Sequence[tuple[FamilyFace, FamilyFace]]
    entangled: int  # how many families are close to another

    @classmethod
    def of(cls, families: Sequence[FamilyFace]) -> "Gauge":
        pairs = close_pairs(families)
        named = [(families[a], families[b]) for a, b in pairs]
        return cls(len(families), named, len({place for pair in pairs for place in pair}))

    @property
    def level(self) -> Level:
        if not self.entangled:
            return Level.EASY
        return Level.MIXED if self.entangled * 2 <= self.count else Level.TRICKY


def pick(
    pool: Sequence[FamilyFace], count: int, level: str, last_used: Sequence[int] = ()
) -> list[int]:
    """The places of `count` families, at random, and as near that level as the pool allows.

    Those whose `last_used` is lowest come first, or the few close ones would come every time.
    Only an easy level matters more.
    """
    pairs, used = close_pairs(pool), last_used or [0] * len(pool)
    near: list[set[int]] = [set() for _ in pool]
    for a, b in pairs:
        near[a].add(b)
        near[b].add(a)
    wanted = {Level.EASY: 0, Level.MIXED: 2, Level.TRICKY: count}[Level(level)]

    def miss(chosen: set[int]) -> int:
        return abs(sum(bool(near[place] & chosen) for place in chosen) - wanted)

    def freshest(options: list[set[int]]) -> list[set[int]]:
        latest = [max(used[place] for place in each) for each in options]
        least = min(latest)
        return [each for each, turn in zip(options, latest, strict=True) if turn == least]

    def attempt() -> set[int]:
        chosen: set[int] = set()
        while len(chosen) < count:
            options = [{place} for place in range(len(pool))]
            if wanted and count - len(chosen) > 1:
                options += random.sample([{a, b} for a, b in pairs], min(len(pairs), len(pool)))
            options = [each for each in options if each.isdisjoint(chosen)]
            if level != Level.EASY:
                options = freshest(options)
            weighed = [(miss(chosen | each), each) for each in options]
            # Gaining at all is enough: always taking the best would deal the same families.
            enough = max(miss(chosen) - 1, min(missed for missed, each in weighed))
            chosen |= random.choice(
                freshest([each for missed, each in weighed if missed <= enough])
            )
        return chosen

    attempts = (attempt() for _ in range(TRIES))
    return sorted(min(attempts, key=lambda chosen: (miss(chosen), sum(used[p] for p in chosen))))


def dressed(families: Sequence[FamilyFace], tricky: bool) -> list[FamilyFace]:
    """Each gets a colour and an emblem of its own. At a tricky table, close ones share a colour."""
    leaders = list(range(len(families)))
    for a, b in close_pairs(families) if tricky else ():
        first, last = sorted((leaders[a], leaders[b]))
        leaders = [first if leader == last else leader for leader in leaders]
    wanted = Counter(families[leader].colour for leader in set(leaders))
    colours: dict[int, str] = {}
    emblems: set[str] = set()
    looks = []
    for family, leader in zip(families, leaders, strict=True):
        if leader not in colours:
            taken = family.colour in colours.values()
            colours[leader] = least_used_colour(wanted) if taken else family.colour
            wanted[colours[leader]] += 1
        emblem = family.emblem
        if emblem in emblems:
            others = emblems | {each.emblem for each in families}
            emblem = own_emblem((card.picture for card in family.cards), colours[leader], others)
        emblems.add(emblem)
        looks.append(replace(family, colour=colours[leader], emblem=emblem))
    return looks
