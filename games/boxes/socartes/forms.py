"""Setting a table of SoCartes: which families, and which variants."""

import math
import random
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import get_language, gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Viewer
from games.decks.faces import face_of
from games.decks.models import Collection, Families, Family
from games.rules.socartes import Options
from games.rules.socartes.cards import FAMILIES, FAMILY_COUNTS, FAMILY_SIZE, HAND_SIZE, JOKER_COUNTS
from games.tables.box import Setup, SetupForm
from games.tables.forms import pick_one, yes_or_no

SIZES = {
    "express": (_("Express"), 5),
    "classic": (_("Classic"), 7),
    "champions": (_("Champions"), 10),
}
PICKED = "picked"


def playable_families(viewer: Viewer) -> Families:
    families = Family.objects.visible_to(viewer).complete()
    return families.select_related("collection")


def by_collection(families: Families) -> dict[Collection, list[Family]]:
    """Collections in the viewer's language come first."""
    groups: dict[Collection, list[Family]] = {}
    for family in families:
        groups.setdefault(family.collection, []).append(family)
    order = sorted(groups, key=lambda group: (group.language != get_language(), group.pk))
    return {collection: groups[collection] for collection in order}


def quick_setup(viewer: Viewer, players: int) -> Setup:
    count = SIZES["express"][1]
    for collection, families in by_collection(playable_families(viewer)).items():
        if len(families) >= count:
            choices = {"size": "express", "collection": collection.pk}
            return _setup(_draw(families, count), players, choices)
    raise forms.ValidationError(
        gettext("No collection has enough complete families. Ask the site’s administrator.")
    )


class SoCartesForm(SetupForm):
    size = pick_one(
        _("The game"),
        [*((key, name) for key, (name, count) in SIZES.items()), (PICKED, _("My choice"))],
        initial="classic",
    )
    collection = pick_one(_("Families drawn from"), coerce=int, required=False)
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
        self.initial = {"collection": next((group.pk for group in self.groups), None), **choices}
        self.fields["collection"].choices = [(c.pk, c.name) for c in self.groups]  # type: ignore[attr-defined]
        self.fields["families"].choices = [(pk, pk) for pk in self.offered]  # type: ignore[attr-defined]

    def size_options(self) -> list[tuple[Any, int | None]]:
        counts = [count for name, count in SIZES.values()]
        return list(zip(self["size"], [*counts, None], strict=True))

    def ticked(self) -> list[int]:
        ticked = {str(pk) for pk in self["families"].value() or ()}
        return [pk for pk in self.offered if str(pk) in ticked]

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
        chosen = self.cleaned_data["collection"]
        pool = [family for family in self.offered.values() if family.collection_id == chosen]
        if len(pool) < count:
            raise forms.ValidationError(
                gettext(
                    "%(size)s takes %(needed)d complete families, and this collection has "
                    "%(count)d. Choose a shorter game, or pick families from several collections."
                ),
                params={"size": name, "needed": count, "count": len(pool)},
            )
        # Changing another option of a table does not draw its families again.
        kept = [family for family in pool if family.pk in self.initial.get("families", ())]
        return kept if len(kept) == count else _draw(pool, count)


def _draw(families: Sequence[Family], count: int) -> list[Family]:
    drawn = random.sample(families, count)
    return [family for family in families if family in drawn]


def _setup(families: Sequence[Family], players: int, answers: Mapping[str, Any]) -> Setup:
    choices = {"jokers": 0, "companions": False, "by_clue": False, **answers}
    choices["families"] = [family.pk for family in families]
    faces = [face_of(family) for family in families]
    companions = [
        f"{letter}+{number}"
        for letter, face in zip(FAMILIES, faces, strict=False)
        for number in range(1, len(face.companions) + 1)
        if choices["companions"]
    ]
    options = {"families": len(faces), "jokers": choices["jokers"], "companions": companions}
    _check_pack(len(Options.read(options).pack), players)
    return Setup(options, choices, faces)


def _check_pack(cards: int, players: int) -> None:
    if (short := HAND_SIZE * players - cards) <= 0:
        return
    families = math.ceil(short / FAMILY_SIZE)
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
