"""A hand and the table in sentences, for whoever asks to hear them."""

from collections.abc import Iterable

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.socartes.rules import View
from games.socartes.rules.cards import CARDS_OF, FAMILY_CARDS
from games.socartes.table.table_voice import TableVoice


def hand_in_words(view: View, voice: TableVoice) -> list[str]:
    sentences = [
        voice.fill(
            _("%(family)s family: you hold %(held)s. You are missing %(missing)s."),
            family=voice.family(family),
            held=_listed(voice.card(card) for card in cards if card in view.hand),
            missing=_listed(voice.wish(card) for card in cards if card not in view.hand),
        )
        for family, cards in CARDS_OF.items()
        if view.hand.intersection(cards)
    ]
    if special := sorted(view.hand - FAMILY_CARDS):
        cards = _listed(map(voice.card, special))
        sentences.append(voice.fill(_("Special cards: %(cards)s."), cards=cards))
    return sentences


def table_in_words(view: View, voice: TableVoice) -> list[str]:
    sentences = []
    for seat, size in enumerate(view.hand_sizes):
        holds = ngettext("%(seat)s has %(count)s card.", "%(seat)s has %(count)s cards.", size)
        sentences.append(voice.fill(holds, seat=voice.seat(seat), count=str(size)))
        if laid := [voice.family(family) for layer, family in view.laid if layer == seat]:
            has_laid = ngettext("Family laid: %(names)s.", "Families laid: %(names)s.", len(laid))
            sentences.append(voice.fill(has_laid, names=_listed(laid)))
    left = view.stock_size
    stock = ngettext("%(count)s card in the stock.", "%(count)s cards in the stock.", left)
    return [*sentences, stock % {"count": left}]


def _listed(names: Iterable[str]) -> str:
    return SafeString(", ".join(names))
