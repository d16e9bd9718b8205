"""Events as what is said around the table."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from games.rules.entries import Card, Json, Seat
from games.socartes.rules.cards import Family, family_of
from games.tables.game_app import seat_label

# A move, then what followed from it.
Exchange = tuple[Json, ...]

MOVES = ("asked", "joker", "companion", "gave", "passed")


def size_in_words(family_size: int) -> str:
    return {3: _("three"), 4: _("four"), 5: _("five"), 6: _("six")}[family_size]


def exchanges(events: Sequence[Json]) -> Iterator[Exchange]:
    current: Exchange = ()
    for event in events:
        if current and event["type"] in MOVES:
            yield current
            current = ()
        if event["type"] != "dealt":
            current += (event,)
    if current:
        yield current


class Voice:
    """Tells a record in plain text, with ids for names."""

    me: Seat | None = None

    def seat(self, seat: Seat) -> str:
        return seat_label(seat)

    def card(self, card: Card) -> str:
        return card

    def wish(self, card: Card) -> str:
        """How a card is asked for, once its family is named."""
        return card

    def the_family(self, family: Family, in_speech: bool = False) -> str:
        """With its article, so that no word before it is ever elided."""
        return _("the %(name)s family") % {"name": family}

    def fill(self, sentence: str, **blanks: str) -> str:
        return sentence % blanks

    def say(self, sentence: str, event: Json, **given: str) -> str:
        blanks: dict[str, str] = {
            role: self.seat(event[role]) for role in ("seat", "target") if role in event
        }
        if card := event.get("card"):
            blanks["card"] = self.card(card)
        if family := event.get("family"):
            blanks["the_family"] = self.the_family(family)
        return self.fill(sentence, **blanks | given)

    def deal(self, event: Json, size: int) -> str:
        if not event["cards"]:
            return self.say(_("%(seat)s is dealt %(size)s cards."), event, size=size_in_words(size))
        cards = ", ".join(map(self.card, event["cards"]))
        return self.fill(
            _("%(seat)s is dealt %(cards)s."), seat=self.seat(event["seat"]), cards=cards
        )

    def story(self, exchange: Exchange) -> str:
        move = exchange[0]
        dialogue = self.dialogue(move, self.request(move), self.answer(exchange))
        return " ".join([*dialogue, *self.consequences(exchange)])

    def dialogue(self, move: Json, request: str, answer: str) -> list[str]:
        """Each with who says it."""
        spoken = _("%(speaker)s: %(words)s")
        return [
            self.fill(spoken, speaker=self.seat(move[role]), words=words)
            for role, words in (("seat", request), ("target", answer))
            if words
        ]

    def request(self, move: Json) -> str:
        match move["type"]:
            case "asked":
                sentence = _("“%(target)s, from %(the_family)s, I would like %(wish)s.”")
            case "joker":
                return self.say(_("“Joker! %(target)s, I am taking one of your cards.”"), move)
            case "companion":
                sentence = _("“%(target)s, from %(the_family)s, I would like any card.”")
            case "passed":
                return _("“I pass.”")
            case _:
                return ""
        family = self.the_family(family_of(move["card"]), in_speech=True)
        return self.say(sentence, move, the_family=family, wish=self.wish(move["card"]))

    def handing_over(self, card: Card) -> str:
        return _("“Here you are!”")

    def answer(self, exchange: Exchange) -> str:
        move = exchange[0]
        if move["type"] == "companion":
            return _("“I have some!”") if move["hit"] else _("“I have none.”")
        if move["type"] != "asked":
            return ""
        if move["hit"]:
            return self.handing_over(move["card"])
        drew = any(event["type"] == "drew" for event in exchange)
        return _("“Go fish!”") if drew else _("“I don’t have it.”")

    def consequences(self, exchange: Exchange) -> list[str]:
        return [self.say(told, event) for event in exchange if (told := self._telling(event))]

    def _telling(self, event: Json) -> str:
        mine, known = event["seat"] == self.me, event.get("card") is not None
        at_me = self.me is not None and event.get("target") == self.me
        match event["type"]:
            case "drew" if event["lucky"]:
                if mine:
                    return _("Lucky draw! You draw %(card)s, and play again.")
                return _("Lucky draw! %(seat)s draws %(card)s, and plays again.")
            case "drew":
                if mine:
                    return _("You draw %(card)s.")
                return _("%(seat)s draws %(card)s.") if known else _("%(seat)s draws a card.")
            case "stole":
                if mine:
                    return _("You take %(card)s from %(target)s.")
                if at_me:
                    return _("%(seat)s takes %(card)s from you.")
                if known:
                    return _("%(seat)s takes %(card)s from %(target)s.")
                return _("%(seat)s takes a card from %(target)s.")
            case "gave":
                if mine:
                    return _("You give %(card)s to %(target)s.")
                if at_me:
                    return _("%(seat)s gives you %(card)s.")
                if known:
                    return _("%(seat)s gives %(card)s to %(target)s.")
                return _("%(seat)s gives a card to %(target)s.")
            case "laid":
                if mine:
                    return _("You lay %(the_family)s!")
                return _("%(seat)s lays %(the_family)s!")
        return ""
