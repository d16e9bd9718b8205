"""The guided game of SoCartes. A is Fruit, B Animals, C Vehicles and D Music."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games.rules.entries import Shuffle
from games.socartes.lesson.deck import families
from games.socartes.rules import Ask, SoCartes
from games.tables.game_app import Setup
from games.tables.game_app.lesson import BIP, LEARNER, PIXEL, Lesson, Step

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise

APPLE, STRAWBERRY, CHERRY = "A1", "A5", "A6"
LION, ZEBRA = "B1", "B4"

HANDS = ("A1 A2 A3 A4 B1 B2", "A5 B5 C1 C2 C3 C4", "A6 B6 D1 D2 D3 D4")
STOCK = "B3 C5 D5 B4 D6 C6"
# What the owl skips: the learner lays Animals, Bip Vehicles and Pixel Music.
THE_REST = (
    Ask(BIP, "B5"),
    Ask(PIXEL, "B6"),
    Ask(BIP, "D1"),
    Ask(LEARNER, "C6"),
    Ask(LEARNER, "D6"),
)


def _setup() -> Setup:
    return Setup({"families": 4}, {"by_clue": False}, families())


def _asking(ask: Ask, which: "_StrOrPromise", whom: "_StrOrPromise") -> tuple[Step, Step]:
    """A request's two taps."""
    card = f"#card-{ask.card}"
    return Step(which, card), Step(whom, f"[data-target='{ask.target}']", [ask], chosen=card)


STEPS = (
    Step(_("Hoo-hoo! The aim is to collect all six cards of a family."), about="#family-A"),
    *_asking(
        Ask(BIP, STRAWBERRY),
        _("You may only ask in a family that you hold: tap the strawberry."),
        _("Now choose whom to ask: tap Bip."),
    ),
    *_asking(
        Ask(BIP, CHERRY),
        _("Bip had it, so you play again: tap the cherry!"),
        _("Try Bip once more."),
    ),
    Step(
        _("“Go fish!” Bip does not have it: you draw a card, and your turn ends."),
        plays=[Ask(LEARNER, LION)],
        about="#card-B3",
    ),
    Step(
        _("Oh! Bip asks for your lion, and you must give it: remember that!"),
        plays=[Ask(PIXEL, "C6"), Ask(BIP, APPLE)],
        about=f"#card-{LION}",
    ),
    Step(
        _("Listen: Pixel asks for a fruit, so Pixel must hold one!"),
        about=".line:last-child .bubble",
    ),
    *_asking(
        Ask(BIP, LION),
        _("Your turn, and you may take a card back: tap the lion."),
        _("Who took it from you?"),
    ),
    *_asking(
        Ask(PIXEL, CHERRY),
        _("Well remembered! Now you lack just one fruit: tap the cherry."),
        _("Who asked for a fruit, and so must have the cherry?"),
    ),
    *_asking(
        Ask(PIXEL, ZEBRA),
        _("With all six, you lay the family and play again: tap the zebra."),
        _("Nobody has spoken of it, so try your luck with Pixel."),
    ),
    Step(
        _("A lucky draw! You drew the very card that you asked for, so you play again."),
        plays=THE_REST,
        about=f"#card-{ZEBRA}",
    ),
    Step(
        _("Let’s skip to the end: whoever has laid the most families wins!"),
        aside="socartes/lesson/_result.html",
    ),
    Step(
        _("Some games add golden cards, to play on your turn."),
        aside="socartes/lesson/_golden.html",
    ),
    Step(_("Well done, you know how to play!"), aside="coach/lessons/_finale.html"),
)

LESSON = Lesson(SoCartes.name, _setup, Shuffle(tuple(" ".join([*HANDS, STOCK]).split())), STEPS)
