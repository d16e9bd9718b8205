"""Events as sentences, in plain text."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.entries import Json, Seat
from games.soft_poker.rules.view import SeenRound, View
from games.soft_poker.table.faces import Face
from games.soft_poker.table.showdown import Showdown
from games.soft_poker.table.sums import Sum


def chips_in_words(count: int) -> str:
    return ngettext("%(count)s chip", "%(count)s chips", count) % {"count": count}


class Voice:
    def __init__(self, name_of: Callable[[Seat], str], me: Seat | None = None) -> None:
        self.name_of, self.me = name_of, me

    def say(self, event: Json, now: SeenRound) -> str:
        """Any event but a showdown. `now` has just taken it in."""
        blanks: dict[str, object] = {"number": now.number}
        if "seat" in event:
            blanks["seat"] = self.name_of(event["seat"])
        if card := event.get("card") or event.get("final"):
            blanks["card"] = Face(card).name
        if event["type"] == "staked":
            blanks["chips"] = chips_in_words(event["chips"])
        return self._sentence(event, now) % blanks

    def tell(self, event: Json, now: SeenRound) -> tuple[str, str]:
        """Any event, in full and in brief. That the others are dealt a card goes without saying."""
        if event["type"] == "showdown":
            showdown = Showdown.of(now)
            (opening, *sums), verdict = self.sums(showdown), " ".join(self.verdict(showdown))
            return " ".join([opening, verdict, *sums]), verdict
        if event["type"] == "dealt":
            return _own_card(Face(event["card"])) if event["seat"] == self.me else "", ""
        return self.say(event, now), ""

    def hand(self, pair: Sum, taken: bool) -> list[str]:
        own, other = pair.pair
        if taken:
            sentence = _("You have taken %(card)s: %(sum)s.")
        else:
            sentence = _("With %(card)s, you would have: %(sum)s.")
        return [_own_card(own), sentence % {"card": other.name, "sum": pair.sentence}]

    def table(self, view: View) -> list[str]:
        now = view.round
        cards = ", ".join(Face(card).name for card in now.turned)
        sentences = [
            self.say({"type": "round", "final": now.final}, now),
            _("On the table: %(card)s.") % {"card": cards},
        ]
        for seat in now.seats:
            blanks = {"seat": self.name_of(seat), "chips": chips_in_words(view.chips[seat])}
            sentences.append(_("%(seat)s has %(chips)s.") % blanks)
            if card := now.taken.get(seat):
                sentences.append(_("Card taken: %(card)s.") % {"card": Face(card).name})
            if stake := now.stakes.get(seat):
                sentences.append(_("Stake: %(stake)s") % {"stake": stake} + ".")
        return sentences

    def sums(self, showdown: Showdown) -> list[str]:
        shows = _("%(seat)s shows %(card)s, with %(taken)s: %(sum)s.")
        lines = [_("Showdown. The final card is %(card)s.") % {"card": showdown.final.name}]
        for hand in showdown.hands:
            own, taken = hand.sum.pair
            blanks = {"card": own.name, "taken": taken.name, "sum": hand.sum.sentence}
            lines.append(shows % {"seat": self.name_of(hand.seat), **blanks})
        return lines

    def verdict(self, showdown: Showdown) -> list[str]:
        lines, by_suit = [], False
        for hand, sentence in ((showdown.winner, _winning), (showdown.eliminated, _losing)):
            card, tied = hand.sum.pair[0], showdown.tied_with(hand)
            by_suit |= any(other.sum.pair[0].rank == card.rank for other in tied)
            blanks = {
                "seat": self.name_of(hand.seat),
                "chips": chips_in_words(hand.gain),
                "total": hand.sum.total,
                "card": card.name,
            }
            lines.append(sentence(mine=hand.seat == self.me, tied=bool(tied)) % blanks)
        if by_suit:
            lines.append(_("From low to high: spades, hearts, diamonds, clubs."))
        return lines

    def _sentence(self, event: Json, now: SeenRound) -> str:
        mine = self.me is not None and event.get("seat") == self.me
        match event["type"]:
            case "round" if event["final"]:
                return _("Round %(number)d. The final card is %(card)s.")
            case "round":
                return _("Round %(number)d.")
            case "dealt" if event["card"]:
                return _("%(seat)s is dealt %(card)s.")
            case "dealt":
                return _("%(seat)s is dealt a card.")
            case "turned" if now.cards_to_come:
                return _("On the table: %(card)s.")
            case "turned":
                return _("Last card: %(card)s. Whoever has no pair must take it.")
            case "took":
                return _("You take %(card)s.") if mine else _("%(seat)s takes %(card)s.")
            case "waited":
                return _("You wait.") if mine else _("%(seat)s waits.")
        return _("You stake %(chips)s.") if mine else _("%(seat)s stakes %(chips)s.")


def _own_card(face: Face) -> str:
    return _("Your card is %(card)s.") % {"card": face.name}


def _winning(mine: bool, tied: bool) -> str:
    if tied and mine:
        return _("A tie on %(total)s: you win %(chips)s, for holding the lower card, %(card)s!")
    if tied:
        return _(
            "A tie on %(total)s: %(seat)s wins %(chips)s, for holding the lower card, %(card)s."
        )
    if mine:
        return _("You have the lowest total, and win %(chips)s!")
    return _("%(seat)s has the lowest total, and wins %(chips)s.")


def _losing(mine: bool, tied: bool) -> str:
    if tied and mine:
        return _("A tie on %(total)s: you are out, for holding the higher card, %(card)s.")
    if tied:
        return _("A tie on %(total)s: %(seat)s is out, for holding the higher card, %(card)s.")
    if mine:
        return _("You have the highest total, so you are out of this game.")
    return _("%(seat)s has the highest total, and is out of this game.")
