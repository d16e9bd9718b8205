"""The lesson's own four families, so that it needs no collection and any child knows them."""

from dataclasses import replace

from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from games.decks.faces import CardFace, FamilyFace


def families() -> list[FamilyFace]:
    # Only these are laid in front of the learner, so only they have texts to show.
    fruit = (
        CardFace(_("the apple"), text=_("Its pips hide in its core."), picture="🍎"),
        CardFace(_("the banana"), text=_("It is picked while still green."), picture="🍌"),
        CardFace(_("the grapes"), text=_("They ripen on the vine."), picture="🍇"),
        CardFace(_("the pineapple"), text=_("It does not grow on a tree."), picture="🍍"),
        CardFace(_("the strawberry"), text=_("It wears its seeds outside."), picture="🍓"),
        CardFace(_("the cherry"), text=_("Mind the stone!"), picture="🍒"),
    )
    animals = {
        "🦁": _("the lion"),
        "🐘": _("the elephant"),
        "🦒": _("the giraffe"),
        "🦓": _("the zebra"),
        "🐒": _("the monkey"),
        "🦊": _("the fox"),
    }
    vehicles = {
        "🚗": _("the car"),
        "🚂": _("the train"),
        "🚲": _("the bicycle"),
        "⛵": _("the boat"),
        "🚜": _("the tractor"),
        "🚌": _("the bus"),
    }
    music = {
        "🥁": _("the drum"),
        "🎸": _("the guitar"),
        "🎹": _("the piano"),
        "🎺": _("the trumpet"),
        "🎻": _("the violin"),
        "🔔": _("the bell"),
    }
    faces = [
        FamilyFace(pgettext("family", "Fruit"), "red", "🧺", fruit),
        FamilyFace(pgettext("family", "Animals"), "green", "🐾", _cards(animals)),
        FamilyFace(pgettext("family", "Vehicles"), "blue", "🚦", _cards(vehicles)),
        FamilyFace(pgettext("family", "Music"), "violet", "🎵", _cards(music)),
    ]
    return [replace(face, language=get_language()) for face in faces]


def _cards(names: dict[str, str]) -> tuple[CardFace, ...]:
    return tuple(CardFace(name, picture=picture) for picture, name in names.items())
