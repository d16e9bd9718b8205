"""The lines of the scoring function in words, and what the final card may yet do to them."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.rules.entries import Card
from games.soft_poker.rules.cards import suit_of
from games.soft_poker.rules.scoring import Line, Reason, add_up, points_beside, reckon, total
from games.soft_poker.table.faces import Face, suit_name, suit_sign, without_signs

# Until the final card is turned, nobody knows which of these lines a sum will have.
_BY_FINAL = (Reason.HAND_KING, Reason.FINAL_FOR_KING, Reason.FINAL_MATCHES, Reason.FINAL_DIFFERS)


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"{'−' if number < 0 else '+'} {abs(number)}"


@dataclass(frozen=True, slots=True)
class WordedLine:
    words: str
    why: str
    by_final: bool


@dataclass(frozen=True, slots=True)
class Sum:
    """With no final card, the sum of the pair alone."""

    hand: Card
    table: Card
    final: Card | None = None

    @property
    def pair(self) -> tuple[Face, Face]:
        return Face(self.hand), Face(self.table)

    @property
    def total(self) -> str:
        return figure(add_up(reckon(self.hand, self.table, self.final)))

    @property
    def before_final(self) -> str:
        return Sum(self.hand, self.table).total

    @property
    def lines(self) -> list[WordedLine]:
        lines = reckon(self.hand, self.table, self.final)
        return [self._worded(line, first=number == 0) for number, line in enumerate(lines)]

    @property
    def sentence(self) -> str:
        return without_signs(f"{', '.join(line.words for line in self.lines)} = {self.total}")

    def _worded(self, line: Line, first: bool) -> WordedLine:
        amounts = [signed(amount) for amount in line.amounts]
        if first:
            amounts[0] = figure(line.amounts[0])
        words, why = _wording(line.reason)
        own, suit = (suit_name(face.suit) for face in self.pair)
        blanks = {"points": " ".join(amounts), "own": own, "Own": capfirst(own), "suit": suit}
        blanks |= {
            "own_sign": suit_sign(suit_of(self.hand)),
            "sign": suit_sign(suit_of(self.table)),
        }
        if line.reason in (Reason.BOTH_CARDS, Reason.HAND_ALONE):
            why = " ".join([why, *self._worths()])
        elif line.reason == Reason.HAND_KING and self.final:
            why = " ".join([why, _("The final card does not have the King’s suit %(own_sign)s.")])
        return WordedLine(words % blanks, why % blanks, line.reason in _BY_FINAL)

    def _worths(self) -> list[str]:
        """For the cards whose points are not written on them."""
        sentence = _("%(rank)s is worth %(points)d.")
        worths = {
            Face(card).the_rank: points_beside(card, other)
            for card, other in ((self.hand, self.table), (self.table, self.hand))
            if Face(card).rank in "AJQ"
        }
        return [str(capfirst(sentence % {"rank": r, "points": p})) for r, p in worths.items()]


def _wording(reason: Reason) -> tuple[str, str]:
    """A line, and the rule behind it."""
    final = _("%(points)s for the final card")
    match reason:
        case Reason.BOTH_CARDS:
            return "%(points)s", _("%(Own)s and %(suit)s differ, so both cards count.")
        case Reason.TABLE_SUIT:
            return _("%(points)s for %(suit)s"), _("That is the table card’s suit %(sign)s.")
        case Reason.HAND_ALONE:
            return _("%(points)s (same suit %(sign)s)"), _(
                "Both are %(suit)s, so only your own card counts."
            )
        case Reason.LOWER_CARD:
            return _("%(points)s for a lower card"), _("It is worth less than yours.")
        case Reason.TABLE_KING:
            return _("%(points)s for the table’s King"), _("That King combines with nothing.")
        case Reason.HAND_KING:
            why = _("With a King in hand, the table card’s points do not count.")
            return _("%(points)s for the King"), why
        case Reason.FINAL_FOR_KING:
            return final, _(
                "It has your King’s suit %(own_sign)s, so it counts in the King’s place."
            )
        case Reason.FINAL_MATCHES:
            return final, _("Your card is in %(own)s, and so is that one.")
        case Reason.FINAL_DIFFERS:
            return final, _("Your card is in %(own)s, and that one is not.")
        case Reason.KING_AND_ACE:
            return _("%(points)s for King and Ace"), _("Together, they take points off.")


@dataclass(frozen=True, slots=True)
class Prospect:
    """Where a pair ends up if the final card has the hand card's suit, or if it has another."""

    suit: str  # empty for "another"
    chances: int
    out_of: int
    least: str
    most: str
    change: str  # empty when the final card takes the King's place, or does nothing

    @property
    def suit_name(self) -> str:
        return suit_name(self.suit)


def prospects(hand: Card, table: Card, finals: Sequence[Card]) -> list[Prospect]:
    """`finals` are the cards that the final one may be, for all that the player knows."""
    suit, found = suit_of(hand), []
    for matching in (True, False):
        cards = [card for card in finals if (suit_of(card) == suit) == matching]
        totals = [total(hand, table, card) for card in cards]
        added = [
            signed(add_up([line]))
            for line in reckon(hand, table, cards[0])
            if line.reason in (Reason.FINAL_MATCHES, Reason.FINAL_DIFFERS)
        ]
        extremes = figure(min(totals)), figure(max(totals))
        found.append(Prospect(suit * matching, len(cards), len(finals), *extremes, "".join(added)))
    return found
