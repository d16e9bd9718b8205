"""The form that sets a table of SoCartes: which families, and which variants."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.forms import pick_one, yes_or_no
from accounts.models import Viewer
from games.decks.difficulty import Level
from games.decks.models import Collection, Family
from games.decks.offers import (
    Fit,
    Shelves,
    by_collection,
    for_little_ones,
    playable_families,
    shelves_of,
    size_of,
)
from games.decks.words import name_key, quoted_list
from games.learning.asking import Asking
from games.rules.entries import Json
from games.rules.families import FAMILY_COUNTS, FAMILY_SIZES, JOKER_COUNTS
from games.socartes.setup.choices import (
    CLASSIC,
    EXPRESS,
    GAME_SIZES,
    LITTLE,
    LITTLE_FAMILY_SIZE,
    PICKED,
    asking_choices,
    asking_of,
    draw_families,
    fewest_families,
    setup_of,
)
from games.socartes.setup.draws import new_seed
from games.tables.game_app import Setup, SetupForm

ASKING_WORDS = {
    Asking.NAME: _("Tap “Jupiter”"),
    Asking.CLUE: _("Tap “The biggest”"),
    Asking.PICK: _("“The biggest”? Find its name first"),
    Asking.TYPE: _("“The biggest”? Write its name first"),
}


def first_choices(viewer: Viewer, query: Mapping[str, Any]) -> Json:
    """Where the form starts, for someone who comes from a collection, or wants little ones'."""
    if "collection" not in query:
        return {"size": LITTLE} if LITTLE in query else {}
    families = [f for f in playable_families(viewer) if str(f.collection_id) == query["collection"]]
    return choices_for(families) if families else {}


def choices_for(families: Sequence[Family]) -> Json:
    """Those that make a game of one collection's families, at the largest size that can."""
    choices, fit = {"collection": [families[0].collection_id]}, Fit.of(families)
    if len(fit.families) >= FAMILY_COUNTS[-1] or len(fit.families) == GAME_SIZES[CLASSIC][1]:
        return choices
    # The smaller ones are ticked too, to be named, and to come in at a smaller size.
    ticked = families if len(families) <= FAMILY_COUNTS[-1] else fit.families
    return choices | {"size": PICKED, "families": [family.pk for family in ticked]}


class SoCartesForm(SetupForm):
    template_name = "socartes/_setup.html"

    size = pick_one(
        _("The game"),
        [*((key, name) for key, (name, count) in GAME_SIZES.items()), (PICKED, _("My choice"))],
        initial=CLASSIC,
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
    tricky = yes_or_no(
        _("Close families"),
        _("Each its own colour"),
        _("Tricky: the same colour"),
        initial=False,
        required=False,
        empty_value=False,
    )
    family_size = pick_one(
        _("Cards in a family"),
        [(0, _("As many as possible")), *((size, size) for size in FAMILY_SIZES)],
        coerce=int,
        initial=0,
        required=False,
        empty_value=0,
        help_text=_(
            "Fewer cards make a shorter game. Smaller families are left out, "
            "and larger ones lend other cards each time."
        ),
    )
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
    asking = pick_one(_("Ask for a card"), Asking.choices, required=False)

    def __init__(self, data: Any, viewer: Viewer, choices: Mapping[str, Any]) -> None:
        super().__init__(data, viewer, choices)
        self.viewer, self.groups = viewer, by_collection(playable_families(viewer))
        self.offered = {family.pk: family for group in self.groups.values() for family in group}
        self.initial = self._usual_cards(choices) | dict(choices) | {"asking": asking_of(choices)}
        if not isinstance(self.initial["collection"], list):  # as older tables kept it
            self.initial["collection"] = [self.initial["collection"]]
        if choices.get("size") == PICKED and (left_out := choices.get("left_out")):
            self.initial["families"] = [*choices["families"], *(pk for pk, _name in left_out if pk)]
        self.fields["collection"].choices = [(c.pk, c.name) for c in self.groups]  # type: ignore[attr-defined]
        self.fields["families"].choices = [(pk, pk) for pk in self.offered]  # type: ignore[attr-defined]

    def _usual_cards(self, choices: Mapping[str, Any]) -> Json:
        """The first collection that makes a game, for choices that name none."""
        usual = self.little_collection if choices.get("size") == LITTLE else self.usual_collection
        if not usual:
            return {"collection": []}
        if choices or len(self.groups[usual]) >= GAME_SIZES[CLASSIC][1]:
            return {"collection": [usual.pk]}
        return choices_for(self.groups[usual])

    @cached_property
    def usual_collection(self) -> Collection | None:
        return self._first_with_a_game(list(self.groups))

    @cached_property
    def little_collection(self) -> Collection | None:
        return self._first_with_a_game(for_little_ones(self.groups))

    def _first_with_a_game(self, collections: Sequence[Collection]) -> Collection | None:
        return next((c for c in collections if Fit.of(self.groups[c]).makes_a_game), None)

    def size_options(self) -> list[tuple[Any, int | None]]:
        counts = [count for name, count in GAME_SIZES.values()]
        return list(zip(self["size"], [*counts, None], strict=True))

    def asking_options(self) -> list[tuple[Any, Any]]:
        return list(zip(self["asking"], ASKING_WORDS.values(), strict=True))

    @cached_property
    def shelves(self) -> Shelves:
        return shelves_of(self.groups, self.viewer)

    def ticked_collections(self) -> set[int]:
        ticked = {str(pk) for pk in self["collection"].value() or ()}
        return {collection.pk for collection in self.groups if str(collection.pk) in ticked}

    def ticked(self) -> list[int]:
        ticked = {str(pk) for pk in self["families"].value() or ()}
        return [pk for pk in self.offered if str(pk) in ticked]

    def unfolded(self) -> set[int]:
        """The collections whose families show at first."""
        return {self.offered[pk].collection_id for pk in self.ticked()} or self.ticked_collections()

    def ticks_a_folded_collection(self) -> bool:
        ticked = self.unfolded() if self.answer("size") == PICKED else self.ticked_collections()
        return any(shelf.collection.pk in ticked for shelf in self.shelves.folded)

    def pool(self, game: str) -> list[Family]:
        if game == PICKED:
            return [self.offered[pk] for pk in self.ticked()]
        chosen = self.ticked_collections()
        ticked = [family for family in self.offered.values() if family.collection_id in chosen]
        # A collection's copy has the same families, and a game must not have one twice.
        largest = {name_key(family.name): family for family in sorted(ticked, key=size_of)}
        return [family for family in ticked if largest[name_key(family.name)] == family]

    def fit(self, game: str = PICKED, players: int = 0, size: int | None = None) -> Fit:
        """What the cards ticked give to that kind of game. `size` replaces the one answered."""
        size = self.answer("family_size") if size is None else size
        most = LITTLE_FAMILY_SIZE if game == LITTLE else None
        return Fit.of(self.pool(game), size, fewest_families(game), players, most)

    def clean_difficulty(self) -> str:
        if self.cleaned_data.get("size") == LITTLE:  # for which it is not asked
            return Level.EASY
        return str(self.cleaned_data["difficulty"] or Level.MIXED)

    def setup(self, players: int) -> Setup:
        # Changing an option of a table does not draw its cards again.
        draw = {"seed": self.initial.get("seed") or new_seed(), "draw": self.initial.get("draw", 0)}
        if wanted := self.initial.get("wanted"):
            draw["wanted"] = wanted
        choices, fit = self.cleaned_data | draw, self.fit(self.cleaned_data["size"], players)
        choices |= asking_choices(choices.pop("asking"))
        # The table names what was ticked and left out: families, or else whole collections.
        # Anyone who can watch it reads those names, so private ones are blank.
        if choices["size"] == PICKED:
            choices["left_out"] = [
                [f.pk, f.name if f.collection.public else ""] for f in fit.left_out
            ]
            return setup_of(_picked(fit), fit.size, players, choices)
        unused = {f.collection for f in fit.left_out} - {f.collection for f in fit.families}
        choices["left_out"] = [
            [None, c.name if c.public else ""] for c in self.groups if c in unused
        ]
        return setup_of(self._drawn(fit, choices), fit.size, players, choices)

    def _drawn(self, fit: Fit, choices: Json) -> list[Family]:
        name, count = GAME_SIZES[choices["size"]]
        if not fit.makes_a_game:
            raise _too_few(fit, str(name))
        count = min(count, len(fit.families))
        # Nor does it draw its families again.
        kept = [family for family in fit.families if family.pk in self.initial.get("families", ())]
        same = (
            "collection" not in self.changed_data
            and choices["difficulty"] == self.initial.get("difficulty", Level.MIXED)
            and (choices["size"] != LITTLE or self.initial.get("little"))
        )
        if same and len(kept) == count:
            return kept
        return draw_families(fit.families, count, fit.size, choices)


def _picked(fit: Fit) -> list[Family]:
    if len(fit.families) in FAMILY_COUNTS:
        return fit.families
    ticked = len(fit.families + fit.left_out)
    if fit.makes_a_game or ticked < fit.fewest:
        message = gettext("A game takes 4 to 10 families, and you have ticked %(count)d.")
    else:
        message = gettext(
            "A game takes at least 4 families, and these have fewer than %(size)d cards: "
            "%(names)s. Choose fewer cards in a family, or tick other families."
        )
    names = quoted_list([family.name for family in fit.left_out])
    blanks = {"count": ticked, "size": fit.size, "names": names}
    raise forms.ValidationError(message, params=blanks)


def _too_few(fit: Fit, game: str) -> forms.ValidationError:
    count = len(fit.families)
    if count + len(fit.left_out) >= fit.fewest:
        message = gettext(
            "“%(game)s” takes %(needed)d families, and only %(count)d of those in the collections "
            "ticked have %(size)d cards. Choose fewer cards in a family, or tick more collections."
        )
    else:
        count += len(fit.left_out)
        message = gettext(
            "“%(game)s” takes %(needed)d families, and the collections ticked have %(count)d. "
            "Tick more collections."
        )
        if count >= fewest_families(EXPRESS):
            message += " " + gettext("Or choose “%(express)s”.")
    blanks = {"game": game, "needed": fit.fewest, "count": count, "size": fit.size}
    return forms.ValidationError(message, params=blanks | {"express": GAME_SIZES[EXPRESS][0]})
