"""What a table's choices come to, whether a form, one tap or a program made them."""

import math
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.decks.difficulty import Level, dressed, pick
from games.decks.faces import FamilyFace, faces_of
from games.decks.models import Family
from games.learning.asking import BY_ANSWER, Asking
from games.rules.entries import Json
from games.rules.families import FAMILY_COUNTS
from games.socartes.rules import Options
from games.socartes.rules.cards import FAMILIES
from games.socartes.setup.draws import drawn
from games.tables.game_app import Setup

LITTLE, EXPRESS, CLASSIC, PICKED = "little", "express", "classic", "picked"
# The kinds of game whose families are drawn, each with how many it takes.
GAME_SIZES = {
    LITTLE: (_("For little ones"), 4),
    EXPRESS: (_("Express"), 5),
    CLASSIC: (_("Classic"), 7),
    "champions": (_("Champions"), 10),
}
LITTLE_FAMILY_SIZE = 4  # at most
MOST_COMPARED = 80  # families: a larger pool is sampled, since each is compared with each

USUAL_CHOICES = {
    "family_size": 0,  # the largest that makes a game
    "difficulty": Level.MIXED,
    "tricky": False,
    "jokers": 0,
    "companions": False,
    "by_clue": False,
    "quiz": "",
}


def asking_choices(asking: str) -> Json:
    """A way of asking, as a table stores it. By answer, a request is spoken by name."""
    return {"by_clue": asking == Asking.CLUE, "quiz": str(asking) if asking in BY_ANSWER else ""}


def asking_of(choices: Mapping[str, Any]) -> Asking:
    return Asking(choices.get("quiz") or (Asking.CLUE if choices.get("by_clue") else Asking.NAME))


def fewest_families(game: str) -> int:
    """Express makes do with four, as the rules allow."""
    return FAMILY_COUNTS[0] if game in (EXPRESS, PICKED) else GAME_SIZES[game][1]


def draw_families(
    pool: Sequence[Family],
    count: int,
    size: int,
    choices: Json,
    last_used: Mapping[int, int] | None = None,
) -> list[Family]:
    """Their difficulty is that of the cards that they will lend.

    `last_used` gives a higher number to the ids of families that were played more recently.
    """
    used = Counter(last_used)
    shuffled = random.sample(range(len(pool)), len(pool))
    places = sorted(shuffled, key=lambda place: used[pool[place].pk])[:MOST_COMPARED]
    sample = [pool[place] for place in sorted(places)]
    faces = drawn(faces_of(sample), size, choices)
    if choices["size"] == LITTLE:
        enough = sorted(map(_pictures, faces))[-count]
        kept = [place for place, face in enumerate(faces) if _pictures(face) >= enough]
        sample, faces = [sample[place] for place in kept], [faces[place] for place in kept]
    picked = pick(faces, count, choices["difficulty"], [used[family.pk] for family in sample])
    return [sample[place] for place in picked]


def _pictures(family: FamilyFace) -> int:
    return sum(bool(card.picture) for card in family.cards)


def setup_of(
    families: Sequence[Family], size: int, players: int, answers: Mapping[str, Any]
) -> Setup:
    """Its families are whole: `with_drawn_cards` gives a table its own."""
    choices = {**USUAL_CHOICES, **answers, "little": answers["size"] == LITTLE}
    choices["families"] = [family.pk for family in families]
    faces = checked_faces(families, size, choices)
    companions = companions_of(faces) if choices["companions"] else []
    options = {"families": len(faces), "jokers": choices["jokers"], "companions": companions}
    options["family_size"] = size
    _check_pack(Options.read(options), players)
    return Setup(options, choices, faces)


def checked_faces(families: Sequence[Family], size: int, choices: Json) -> list[FamilyFace]:
    faces = faces_of(families)
    if any(face.draft_reason or len(face.cards) < size for face in faces):
        raise ValidationError(gettext("A family has just been changed. Try again."))
    return dressed(faces, tricky=asks_for_tricky(choices))


def with_drawn_cards(setup: Setup) -> Setup:
    faces = drawn(setup.families, Options.read(setup.options).family_size, setup.choices)
    if faces == list(setup.families):
        return setup
    # Two families may have been close only by cards that were not drawn.
    return replace(setup, families=tuple(dressed(faces, tricky=asks_for_tricky(setup.choices))))


def asks_for_tricky(choices: Json) -> bool:
    """Families picked by hand are drawn by no difficulty, so they have their own question."""
    if choices.get("size") == PICKED:
        return bool(choices.get("tricky"))
    return choices.get("difficulty") == Level.TRICKY


def companions_of(faces: Sequence[FamilyFace]) -> list[str]:
    return [
        f"{letter}+{number}"
        for letter, face in zip(FAMILIES, faces, strict=False)
        for number in range(1, len(face.companions) + 1)
    ]


def _check_pack(options: Options, players: int) -> None:
    size, cards = options.family_size, len(options.pack)
    if (short := size * players - cards) <= 0:
        return
    families = math.ceil(short / size)
    remedy = ngettext(
        "Add %(count)d family, or jokers or companions, or play with fewer players.",
        "Add %(count)d families, or jokers or companions, or play with fewer players.",
        families,
    )
    reason = gettext(
        "Each player is dealt %(size)d cards, so %(players)d players need %(needed)d, "
        "and this pack has only %(cards)d."
    )
    blanks = {"players": players, "needed": cards + short, "cards": cards, "count": families}
    raise ValidationError(f"{reason} {remedy}", params=blanks | {"size": size})
