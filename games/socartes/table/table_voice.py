"""What is said, as a table's page shows it to one viewer."""

from collections.abc import Iterable
from functools import lru_cache

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.decks.faces import FamilyFace
from games.decks.templatetags.pictures import picture
from games.rules.entries import Card, Json, Seat
from games.socartes.rules import View
from games.socartes.rules.cards import CARDS_OF, FAMILY_CARDS, Family
from games.socartes.table.faces import Faces
from games.socartes.table.speech import Exchange, Voice
from games.tables.game_app import TableInfo

# The same few names and sentences are marked up again at every move.
_marked_up = lru_cache(maxsize=16_384)(format_html)
_escaped = lru_cache(maxsize=256)(escape)


class TableVoice(Voice):
    """Tells a game to one viewer in HTML, with the players' names and the deck's."""

    def __init__(self, info: TableInfo, faces: Faces, me: Seat | None) -> None:
        self.names, self.faces, self.me = info.names, faces, me
        self.by_clue = info.setup.choices["by_clue"]
        self.language = get_language()

    def seat(self, seat: Seat) -> str:
        return _marked_up("<bdi>{}</bdi>", self.names[seat])

    def card(self, card: Card) -> str:
        face = self.faces.of(card)
        return self._named(face.card.name, face.family)

    def wish(self, card: Card) -> str:
        face = self.faces.of(card)
        clue = face.card.clue if self.by_clue else ""
        return self._named(clue or face.card.name, face.family)

    def family(self, family: Family) -> str:
        return self._named(self.faces.families[family].name, self.faces.families[family])

    def _named(self, words: str, family: FamilyFace | None) -> str:
        """A deck in another language than the page's is read aloud in its own."""
        if family and family.language not in ("", self.language):
            return _marked_up('<b lang="{}">{}</b>', family.language, words)
        return _marked_up("<b>{}</b>", words)

    def fill(self, sentence: str, **blanks: str) -> str:
        return SafeString(_escaped(sentence) % blanks)

    def gist(self, exchange: Exchange) -> str:
        """A move in one short line, for when it is no longer the latest."""
        move = exchange[0]
        if move["type"] not in ("asked", "joker", "companion"):
            return self.request(move)
        return self.say(self._gist_sentence(move), move, card=self._chip(exchange))

    def _gist_sentence(self, move: Json) -> str:
        mine, at_me = move["seat"] == self.me, move["target"] == self.me
        if move["type"] == "joker":
            return _("You play %(card)s") if mine else _("%(seat)s plays %(card)s")
        if move["type"] == "asked" and move["hit"]:
            if mine:
                return _("You get %(card)s from %(target)s")
            if at_me:
                return _("%(seat)s gets %(card)s from you")
            return _("%(seat)s gets %(card)s from %(target)s")
        if mine:
            return _("You ask %(target)s for %(card)s")
        if at_me:
            return _("%(seat)s asks you for %(card)s")
        return _("%(seat)s asks %(target)s for %(card)s")

    def _chip(self, exchange: Exchange) -> str:
        face = self.faces.of(exchange[0]["card"])
        image, words = face.card.picture, face.card.name
        shown = any(event.get("hit") or event.get("lucky") for event in exchange)
        if face.family and face.kind == "companion":
            image = face.family.emblem
            words = _("any %(family)s card") % {"family": face.family.name}
        elif face.family and self.by_clue and face.card.clue and not shown:
            image, words = face.family.emblem, face.card.clue
        foreign = face.family and face.kind == "member" and face.family.language != self.language
        named = self._named(words, face.family) if foreign else words
        return _marked_up('<span class="wish {}">{}{}</span>', face.colour, picture(image), named)

    def hand(self, view: View) -> list[str]:
        """For whoever asks to hear it."""
        sentences = [
            self.fill(
                _("%(family)s family: you hold %(held)s. You are missing %(missing)s."),
                family=self.family(family),
                held=_listed(self.card(card) for card in cards if card in view.hand),
                missing=_listed(self.wish(card) for card in cards if card not in view.hand),
            )
            for family, cards in CARDS_OF.items()
            if view.hand.intersection(cards)
        ]
        if special := sorted(view.hand - FAMILY_CARDS):
            cards = _listed(map(self.card, special))
            sentences.append(self.fill(_("Special cards: %(cards)s."), cards=cards))
        return sentences

    def table(self, view: View) -> list[str]:
        sentences = []
        for seat, size in enumerate(view.hand_sizes):
            holds = ngettext("%(seat)s has %(count)s card.", "%(seat)s has %(count)s cards.", size)
            sentences.append(self.fill(holds, seat=self.seat(seat), count=str(size)))
            if laid := [self.family(family) for layer, family in view.laid if layer == seat]:
                has_laid = ngettext(
                    "Family laid: %(names)s.", "Families laid: %(names)s.", len(laid)
                )
                sentences.append(self.fill(has_laid, names=_listed(laid)))
        left = view.stock_size
        stock = ngettext("%(count)s card in the stock.", "%(count)s cards in the stock.", left)
        return [*sentences, stock % {"count": left}]


def _listed(names: Iterable[str]) -> str:
    return SafeString(", ".join(names))
