"""The guided game of Soft poker: two rounds, which is a whole game for three."""

from django.utils.translation import gettext_lazy as _

from games.rules.entries import Shuffle
from games.soft_poker.rules import SoftPoker, Stake, Take, Wait
from games.soft_poker.rules.cards import PACK
from games.tables.game_app import Setup
from games.tables.game_app.lesson import Lesson, Step


def _deal(table: str, final: str, hands: str) -> Shuffle:
    """`hands` are in playing order."""
    top = f"{table} {final} {hands}".split()
    return Shuffle((*top, *(card for card in PACK if card not in top)))


FIRST_DEAL = _deal(table="9C TH JD 8C QD", final="2H", hands="5H 7C 8S")
SECOND_DEAL = _deal(table="3S 9D 6H JC", final="4C", hands="8D 6S")  # Bip plays first

ALL_BUT_MY_CARD = "#pair-title, #my-card + figure, .sum, .prospects"

STEPS = (
    Step(_("Hoo-hoo! In this game, the lowest total wins."), hides=ALL_BUT_MY_CARD),
    Step(
        _("Here is your secret card: you will pair it with a table card."),
        about="#my-card",
        hides=ALL_BUT_MY_CARD,
    ),
    Step(
        _("In different suits it all adds up, and 18 is a lot: tap “I wait”."),
        "#wait",
        [Wait(), Take(), Wait()],
        about=".sum",
        hides=".prospects",
    ),
    Step(
        _("Two hearts! In the same suit ♥︎, only your 5 counts: tap “I take it”."),
        "#take",
        [Take(), Wait(), Wait(), Wait()],
        about=".sum",
        hides=".prospects",
    ),
    Step(
        _("Pixel waited too long, and has to take the last card."),
        about="#table-card-4 .playing-card",
        hides=".prospects",
    ),
    Step(
        _("The final card is turned at the end: −3 if it is a heart like yours, +2 if not."),
        about="#final .playing-card, .prospects li",
    ),
    Step(
        _("Everyone stakes 1 to 5 chips, and your total is low: stake 3."),
        "#stake-of-3",
        [Stake(3), Stake(3), Stake(1)],
    ),
    Step(_("Showdown! Watch: the hands first, then the final card…")),
    Step(_("A heart: −3! With the lowest total, you win chips from the others."), about=".won"),
    Step(
        _("Pixel has the highest total, and is out of the game."),
        plays=[SECOND_DEAL, Wait()],
        about=".lost",
    ),
    Step(
        _("Round 2: a spade lower than yours takes off 2, so take it!"),
        "#take",
        [Take(), Take(), Stake(4)],
        about=".sum",
    ),
    Step(_("With only 4 points, be bold: stake 5."), "#stake-of-5", [Stake(5)]),
    Step(_("The last showdown: who has the lower total?")),
    Step(_("Bip is out too, and the last player left wins the game: you!"), about=".won"),
    Step(
        _("Two cards are special: the King and the Ace."),
        aside="soft_poker/lesson/_king_and_ace.html",
    ),
    Step(_("Well done, you know how to play!"), aside="coach/lessons/_finale.html"),
)

LESSON = Lesson(SoftPoker.name, lambda: Setup(SoftPoker.usual_options, {}), FIRST_DEAL, STEPS)
