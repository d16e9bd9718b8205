"""What is said, as a table's page shows it to one viewer."""

from collections.abc import Container, Iterable, Sequence

from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.decks.templatetags.pictures import picture
from games.rules.entries import Card, Json, Seat
from games.socartes.rules import View
from games.socartes.rules.cards import FAMILY_CARDS, Family
from games.socartes.table import names
from games.socartes.table.faces import Face, Faces
from games.socartes.table.speech import Exchange, Voice
from games.tables.game_app import TableInfo


class TableVoice(Voice):
    """Tells a game to one viewer in HTML, with the players' names and the deck's."""

    def __init__(self, info: TableInfo, faces: Faces, me: Seat | None) -> None:
        self.names, self.faces, self.me = info.names, faces, me
        self.by_clue = info.setup.choices["by_clue"]
        self.by_answer = bool(info.setup.quiz)
        self.language = get_language()

    def seat(self, seat: Seat) -> str:
        return names.marked_up("<bdi>{}</bdi>", self.names[seat])

    def card(self, card: Card) -> str:
        return names.card_name(self.faces.of(card), alone=True)

    def wish(self, card: Card) -> str:
        """By answer, a request unlocks its card for all: its clue tells them which, and teaches."""
        face = self.faces.of(card)
        return names.name_and_clue(face) if self.by_answer else names.wish(face, self.by_clue)

    def the_family(self, family: Family, in_speech: bool = False) -> str:
        return names.the_family(self.faces.families[family], in_speech)

    def fill(self, sentence: str, **blanks: str) -> str:
        return names.filled(sentence, **blanks)

    def handing_over(self, card: Card) -> str:
        """It answers the riddle, if there was one."""
        face = self.faces.of(card)
        if self.by_clue and face.riddle:
            return self.fill(_("“Here: %(card)s!”"), card=names.bare_name(face))
        return super().handing_over(card)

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
        shown = any(event.get("hit") or event.get("lucky") for event in exchange)
        by_clue = self.by_clue and not shown
        image, words = face.card.picture, names.wish(face, by_clue, alone=True)
        if face.family and face.kind == "companion":
            image = face.family.emblem
            family = names.the_family(face.family)
            words = self.fill(_("any card from %(the_family)s"), the_family=family)
        elif face.family and image and by_clue and face.riddle:
            image = face.family.emblem
        chip = '<span class="wish {}">{}<span>{}</span></span>'
        return names.marked_up(chip, face.colour, picture(image), words)

    def hand(self, view: View, locked: Container[Card] = ()) -> list[str]:
        """For whoever asks to hear it."""
        sentences = []
        for family in self.faces.families:
            faces = self.faces.of_family(family)
            if not (held := [names.card_name(face) for face in faces if face.id in view.hand]):
                continue
            lacking = [face for face in faces if face.id not in view.hand]
            if missing := [self.wish(face.id) for face in lacking if face.id not in locked]:
                sentence = _("%(family)s family: you hold %(held)s. You are missing %(missing)s.")
            else:
                sentence = _("%(family)s family: you hold %(held)s.")
            name = names.family_name(self.faces.families[family])
            sentences.append(
                self.fill(sentence, family=name, held=_listed(held), missing=_listed(missing))
            )
            if unnamed := [face for face in lacking if face.id in locked]:
                sentences.append(self.fill(_("Still to name: %(cards)s."), cards=_shown(unnamed)))
        if special := sorted(view.hand - FAMILY_CARDS):
            cards = _listed(map(self.card, special))
            sentences.append(self.fill(_("Special cards: %(cards)s."), cards=cards))
        return sentences

    def table(self, view: View) -> list[str]:
        sentences = []
        for seat, size in enumerate(view.hand_sizes):
            holds = ngettext("%(seat)s has %(count)s card.", "%(seat)s has %(count)s cards.", size)
            sentences.append(self.fill(holds, seat=self.seat(seat), count=str(size)))
            families = (self.faces.families[family] for layer, family in view.laid if layer == seat)
            if laid := [names.family_name(family) for family in families]:
                has_laid = ngettext(
                    "Family laid: %(names)s.", "Families laid: %(names)s.", len(laid)
                )
                sentences.append(self.fill(has_laid, names=_listed(laid)))
        left = view.stock_size
        stock = ngettext("%(count)s card in the stock.", "%(count)s cards in the stock.", left)
        return [*sentences, stock % {"count": left}]


def _shown(locked: Sequence[Face]) -> str:
    """Locked cards, by what they show."""
    shown = list(filter(None, map(names.shown_clue, locked)))
    if count := len(locked) - len(shown):
        shown.append(ngettext("%(count)d picture", "%(count)d pictures", count) % {"count": count})
    return _listed(shown)


def _listed(words: Iterable[str]) -> str:
    return SafeString(", ".join(words))
