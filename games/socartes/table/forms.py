"""Setting a table of SoCartes: which families, and which variants."""

import math
import random
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.forms import pick_one, yes_or_no
from accounts.models import Viewer
from games.decks.difficulty import Gauge, Level, dressed, pick
from games.decks.faces import FamilyFace, faces_of
from games.decks.models import Collection, Family
from games.decks.offers import by_collection, gauge_of, playable_families
from games.decks.words import name_key
from games.rules.families import DEFAULT_FAMILY_SIZE, FAMILY_COUNTS, JOKER_COUNTS
from games.socartes.rules import Options
from games.socartes.rules.cards import FAMILIES, HAND_SIZE
from games.tables.game_app import Setup, SetupForm

SIZES = {
    "express": (_("Express"), 5),
    "classic": (_("Classic"), 7),
    "champions": (_("Champions"), 10),
}
PICKED = "picked"
MOST_COMPARED = 80  # families: a larger pool is sampled, since each is compared with each


def quick_setup(viewer: Viewer, players: int) -> Setup:
    count = SIZES["express"][1]
    for collection, families in by_collection(playable_families(viewer)).items():
        if len(families) >= count:
            choices = {"size": "express", "collection": [collection.pk], "difficulty": Level.EASY}
            return _setup(_draw(families, count, Level.EASY), players, choices)
    raise forms.ValidationError(
        gettext("No collection has enough complete families. Ask the site’s administrator.")
    )


def choices_for(viewer: Viewer, collection: str) -> dict[str, Any]:
    """Where the form starts, for someone who comes from a collection's page."""
    families = [f for f in playable_families(viewer) if str(f.collection_id) == collection]
    if not families:
        return {}
    choices: dict[str, Any] = {"collection": [families[0].collection_id]}
    if len(families) < FAMILY_COUNTS[-1] and len(families) != SIZES["classic"][1]:
        choices |= {"size": PICKED, "families": [family.pk for family in families]}
    return choices


class SoCartesForm(SetupForm):
    template_name = "socartes/_setup.html"

    size = pick_one(
        _("The game"),
        [*((key, name) for key, (name, count) in SIZES.items()), (PICKED, _("My choice"))],
        initial="classic",
    )
    collection = forms.TypedMultipleChoiceField(
        label=_("Families drawn from"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    difficulty = pick_one(
        _("Difficulty"),
        Level.choices,
        required=False,
        initial=Level.MIXED,
        help_text=_("Families that are alike are harder to tell apart, and to remember."),
    )
    families = forms.TypedMultipleChoiceField(label=_("Families"), coerce=int, required=False)
    jokers = pick_one(
        _("Jokers"),
        [(count, count) for count in JOKER_COUNTS],
        coerce=int,
        initial=0,
        help_text=_("A joker takes a card, unseen, from another player."),
    )
    companions = yes_or_no(
        _("Companions"),
        _("Without"),
        _("With"),
        initial=False,
        help_text=_("A companion asks for any card of its family."),
    )
    by_clue = yes_or_no(
        _("Ask for a card"),
        _("By its name"),
        _("By its clue"),
        initial=False,
        help_text=_("“The biggest”, for instance, instead of “Jupiter”."),
    )

    def __init__(self, data: Any, viewer: Viewer, choices: Mapping[str, Any]) -> None:
        super().__init__(data, viewer, choices)
        self.groups = by_collection(playable_families(viewer))
        self.offered = {family.pk: family for group in self.groups.values() for family in group}
        self.initial = {"collection": [group.pk for group in self.groups][:1], **choices}
        if not isinstance(self.initial["collection"], list):  # as older tables kept it
            self.initial["collection"] = [self.initial["collection"]]
        self.fields["collection"].choices = [(c.pk, c.name) for c in self.groups]  # type: ignore[attr-defined]
        self.fields["families"].choices = [(pk, pk) for pk in self.offered]  # type: ignore[attr-defined]

    def size_options(self) -> list[tuple[Any, int | None]]:
        counts = [count for name, count in SIZES.values()]
        return list(zip(self["size"], [*counts, None], strict=True))

    def ticked(self) -> list[int]:
        ticked = {str(pk) for pk in self["families"].value() or ()}
        return [pk for pk in self.offered if str(pk) in ticked]

    def shelves(self) -> list[tuple[Collection, list[Family], bool]]:
        """Each collection, its families, and whether to unfold it."""
        ticked, first = set(self.ticked()), next(iter(self.groups), None)
        return [
            (group, families, any(f.pk in ticked for f in families) if ticked else group == first)
            for group, families in self.groups.items()
        ]

    def gauge(self) -> Gauge:
        return gauge_of([self.offered[pk] for pk in self.ticked()])

    def clean_difficulty(self) -> str:
        return str(self.cleaned_data["difficulty"] or Level.MIXED)

    def setup(self, players: int) -> Setup:
        answers = self.cleaned_data
        families = self._picked() if answers["size"] == PICKED else self._drawn()
        return _setup(families, players, answers)

    def _picked(self) -> list[Family]:
        families = [self.offered[pk] for pk in self.ticked()]
        if len(families) not in FAMILY_COUNTS:
            raise forms.ValidationError(
                gettext("A game takes 4 to 10 families, and you have ticked %(count)d."),
                params={"count": len(families)},
            )
        return families

    def _drawn(self) -> list[Family]:
        name, count = SIZES[self.cleaned_data["size"]]
        chosen, level = self.cleaned_data["collection"], self.cleaned_data["difficulty"]
        ticked = [family for family in self.offered.values() if family.collection_id in chosen]
        # A collection's copy has the same families, and a game must not have one twice.
        pool = list({name_key(family.name): family for family in ticked}.values())
        if len(pool) < count:
            raise forms.ValidationError(
                gettext(
                    "%(size)s takes %(needed)d complete families, and the collections ticked have "
                    "%(count)d. Tick more collections, or pick the families under “My choice”."
                ),
                params={"size": name, "needed": count, "count": len(pool)},
            )
        # Changing another option of a table does not draw its families again.
        kept = [family for family in pool if family.pk in self.initial.get("families", ())]
        same = "collection" not in self.changed_data and level == self.initial.get(
            "difficulty", Level.MIXED
        )
        return kept if same and len(kept) == count else _draw(pool, count, level)


def _draw(families: Sequence[Family], count: int, level: str) -> list[Family]:
    places = sorted(random.sample(range(len(families)), min(len(families), MOST_COMPARED)))
    pool = [families[place] for place in places]
    return [pool[place] for place in pick(faces_of(pool), count, level)]


def _setup(families: Sequence[Family], players: int, answers: Mapping[str, Any]) -> Setup:
    choices = {"jokers": 0, "companions": False, "by_clue": False, **answers}
    choices["families"] = [family.pk for family in families]
    faces = faces_of(families)
    if any(face.draft_reason for face in faces):
        raise forms.ValidationError(gettext("A family has just been changed. Try again."))
    if choices["size"] == PICKED:
        choices["difficulty"] = Gauge.of(faces).level
    faces = dressed(faces, tricky=choices["difficulty"] == Level.TRICKY)
    companions = companions_of(faces) if choices["companions"] else []
    options = {"families": len(faces), "jokers": choices["jokers"], "companions": companions}
    _check_pack(len(Options.read(options).pack), players)
    return Setup(options, choices, faces)


def companions_of(faces: Sequence[FamilyFace]) -> list[str]:
    return [
        f"{letter}+{number}"
        for letter, face in zip(FAMILIES, faces, strict=False)
        for number in range(1, len(face.companions) + 1)
    ]


def _check_pack(cards: int, players: int) -> None:
    if (short := HAND_SIZE * players - cards) <= 0:
        return
    families = math.ceil(short / DEFAULT_FAMILY_SIZE)
    remedy = ngettext(
        "Add %(count)d family, or jokers or companions, or play with fewer players.",
        "Add %(count)d families, or jokers or companions, or play with fewer players.",
        families,
    )
    reason = gettext(
        "Each player is dealt 6 cards, so %(players)d players need %(needed)d, "
        "and this pack has only %(cards)d."
    )
    blanks = {"players": players, "needed": cards + short, "cards": cards, "count": families}
    raise forms.ValidationError(f"{reason} {remedy}", params=blanks)
