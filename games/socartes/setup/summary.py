"""A table's options, a few words each."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.decks.words import quoted_list
from games.learning.asking import Asking
from games.learning.questions import can_be_asked
from games.socartes.rules import Options
from games.socartes.setup.choices import EXPRESS, GAME_SIZES, LITTLE, asking_of
from games.tables.game_app import Setup


def summary(setup: Setup) -> list[str]:
    options, choices = Options.read(setup.options), setup.choices
    jokers, companions = options.jokers, len(options.companions)
    left_out = [name for pk, name in choices.get("left_out", ())]
    tricky = len({family.colour for family in setup.families}) < len(setup.families)
    return [
        game_in_words(options.families, options.family_size, bool(choices.get("little"))),
        *([_left_out_in_words(left_out)] if left_out else []),
        ngettext("%(count)d joker", "%(count)d jokers", jokers) % {"count": jokers}
        if jokers
        else _("No joker"),
        ngettext("%(count)d companion", "%(count)d companions", companions) % {"count": companions}
        if companions
        else _("No companion"),
        *_asking_in_words(setup),
        *([_("Close families share a colour")] if tricky else []),
    ]


def _asking_in_words(setup: Setup) -> list[str]:
    way = {
        Asking.NAME: _("Asking by name"),
        Asking.CLUE: _("Asking by clue"),
        Asking.PICK: _("Asking by answer, picked among four"),
        Asking.TYPE: _("Asking by answer, typed"),
    }[asking_of(setup.choices)]
    if setup.quiz and not any(can_be_asked(c) for family in setup.families for c in family.cards):
        return [way, _("No card has a clue or a picture, so none is locked")]
    return [way]


def _left_out_in_words(names: list[str]) -> str:
    if not all(names):
        return _("Families with too few cards are left out")
    return _("Too few cards, so left out: %(names)s") % {"names": quoted_list(names)}


def game_in_words(families: int, size: int, little: bool) -> str:
    name = game_name(families, little)
    return f"{name} · {cards_in_words(families, size)}" if name else cards_in_words(families, size)


def game_name(families: int, little: bool = False) -> str:
    """Empty for a number of families that has none."""
    if little or families <= GAME_SIZES[EXPRESS][1]:
        return str(GAME_SIZES[LITTLE if little else EXPRESS][0])
    return next((str(name) for name, count in GAME_SIZES.values() if count == families), "")


def cards_in_words(families: int, size: int) -> str:
    words = ngettext(
        "%(count)s family of %(size)s cards", "%(count)s families of %(size)s cards", families
    )
    return words % {"count": families, "size": size}
