"""Why a card must be in one hand, or cannot be in another, as a player would say it."""

from collections.abc import Container

from django.utils.translation import gettext as _

from games.rules.entries import Card, Json, Seat
from games.socartes.bots.masks import BIT, FAMILY
from games.socartes.bots.tracker import Tracker
from games.socartes.rules.cards import Family, family_of
from games.socartes.rules.view import card_passage
from games.socartes.table import names
from games.socartes.table.table_voice import TableVoice


class Reasons:
    """The tracker says what is true. This only remembers which event to point at."""

    def __init__(self, tracker: Tracker, voice: TableVoice) -> None:
        self.tracker, self.voice = tracker, voice
        self.locked: Container[Card] = ()  # cards that no reason may name
        self.last_moved: dict[Card, Json] = {}
        # The request that showed a seat to lack a card, until it may have got it.
        self.refusals: dict[tuple[Seat, Card], Json] = {}
        self.lapsed: set[tuple[Seat, Card]] = set()  # refusals that a draw has undone
        self.askers: set[tuple[Seat, Family]] = set()
        self._latest: Json = {}

    def see(self, event: Json) -> None:
        seat, card = event["seat"], event.get("card", "")
        if event["type"] == "asked":
            self.askers.add((seat, family_of(card)))
            self.refusals[seat, card] = event
            if not event["hit"]:
                self.refusals[event["target"], card] = event
        if hands := _hands(event):
            self._moved(event, *hands)
        self._latest = event

    def _moved(self, event: Json, loser: Seat | None, gainer: Seat) -> None:
        if card := event["card"]:
            self.last_moved[card] = event
            self.refusals.pop((gainer, card), None)
            return
        for card, moved in list(self.last_moved.items()):
            if (hands := _hands(moved)) and hands[1] == loser:
                del self.last_moved[card]
        for (seat, card), request in list(self.refusals.items()):
            # A draw is shown if it is the card just asked for.
            if seat == gainer and request is not self._latest:
                del self.refusals[seat, card]
                self.lapsed.add((seat, card))

    def wish(self, card: Card) -> str:
        if card in self.locked:
            return _("this card")
        return names.wish(self.voice.faces.of(card), self.voice.by_clue, alone=True, quoted=True)

    def say(self, sentence: str, seat: Seat, card: Card, **more: str) -> str:
        voice = self.voice
        blanks = {"card": self.wish(card), "the_family": voice.the_family(family_of(card))}
        return voice.fill(sentence, seat=voice.seat(seat), **blanks, **more)

    def why_held(self, seat: Seat, card: Card) -> str:
        """For a card that the seat certainly holds."""
        event = self.last_moved.get(card, {})
        loser, gainer = (_hands(event) if event else None) or (None, None)
        if gainer != seat:
            return self.say(self._deduction(seat, card), seat, card)
        if loser is None:
            sentence = _("%(seat)s drew %(card)s and showed it, and nobody has taken it since.")
        elif loser != self.voice.me:
            sentence = _("%(seat)s took %(card)s from %(other)s, and nobody has taken it since.")
            return self.say(sentence, seat, card, other=self.voice.seat(loser))
        elif event["type"] == "gave":
            sentence = _("You gave %(card)s to %(seat)s, and nobody has taken it since.")
        else:
            sentence = _("%(seat)s took %(card)s from you, and nobody has taken it since.")
        return self.say(sentence, seat, card)

    def _deduction(self, seat: Seat, card: Card) -> str:
        others = [
            other for other in range(len(self.tracker.held)) if other not in (seat, self.voice.me)
        ]
        if not self.tracker.stock_size:
            if not others:
                return _("The stock is empty, so %(seat)s has every card that you are missing.")
            if all((other, card) in self.refusals for other in others):
                return _("The stock is empty, and the others have shown that they lack %(card)s.")
        family = family_of(card)
        if (seat, family) in self.askers and self.tracker.held[seat] & FAMILY[family] == BIT[card]:
            return _(
                "%(seat)s has asked in %(the_family)s, and so has a card of it. "
                "It can only be %(card)s."
            )
        return _("From all that has been said, only %(seat)s can have %(card)s.")

    def why_not_held(self, seat: Seat, card: Card) -> str:
        """For a card that the seat cannot hold."""
        if (holder := self.tracker.holder(card)) is not None:
            return self.why_held(holder, card)
        if not (self.tracker.held[seat] or self.tracker.slots[seat]):
            sentence = _("%(seat)s has no card left.")
        elif not (refusal := self.refusals.get((seat, card))):
            sentence = _("From all that has been said, none of %(seat)s’s cards can be that one.")
        elif refusal["seat"] == seat:
            sentence = _("%(seat)s asked for that card too, and has not got it since.")
        else:
            sentence = _("%(seat)s has already been asked for that card, and did not have it.")
        return self.say(sentence, seat, card)

    def why_likely(self, seat: Seat, card: Card) -> str:
        """For a card that the seat may or may not hold."""
        family = family_of(card)
        if (seat, card) in self.lapsed:
            sentence = _("%(seat)s did not have this card earlier, but has got new cards since.")
        elif any(not slot & ~FAMILY[family] for slot in self.tracker.slots[seat]) and (
            (seat, family) in self.askers
        ):
            sentence = _("%(seat)s has asked in %(the_family)s, and so has a card of it.")
        elif any(key[1] == card and key[0] != self.voice.me for key in self.refusals):
            sentence = _("Others do not have this card, but %(seat)s may.")
        else:
            sentence = _("No card that you need is sure, but %(seat)s may have this one.")
        return self.say(sentence, seat, card)


def _hands(event: Json) -> tuple[Seat | None, Seat] | None:
    """Who loses a card, or None for the stock, and who gains it."""
    return (None, event["seat"]) if event["type"] == "drew" else card_passage(event)
