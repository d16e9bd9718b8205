"""Hints and turning points, from the expert's own reasoning."""

from collections.abc import Sequence
from random import Random

from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.learning.table.locks import Lock
from games.rules.entries import Card, Json, Move, Seat
from games.socartes.bots.expert import ExpertBot
from games.socartes.bots.masks import BIT, FAMILY
from games.socartes.bots.odds import odds_of
from games.socartes.coach.notebook import notebook_of
from games.socartes.coach.reasons import Reasons
from games.socartes.rules import Ask, Companion, Give, Joker
from games.socartes.rules.cards import card_number, family_number, family_of
from games.socartes.table import names
from games.socartes.table.faces import Faces
from games.socartes.table.locks import SoCartesLocks
from games.socartes.table.table_voice import TableVoice
from games.tables.game_app import TableInfo
from games.tables.game_app.coach import Coach, Hint, Slip
from games.tables.pages.parts import Part

# A missed sure card costs the number of its family's cards within reach, which is two at least.
VAIN_REQUEST = 2.5
LEAST_CHANCE = 1 / 50


class SoCartesCoach(Coach):
    """The expert sometimes leaves a sure card, or asks in vain, to give nothing away. Nobody
    could be told why in a sentence, so the coach keeps to the moves that can be explained.
    """

    quiz: SoCartesLocks | None

    def __init__(self, info: TableInfo, seat: Seat) -> None:
        super().__init__(info, seat)
        self.expert = ExpertBot(seat, len(info.names), info.setup.options, Random(0))
        self.tracker = self.expert.knowledge.tracker
        self.faces = Faces(info.setup.families)
        self.voice = TableVoice(info, self.faces, seat)
        self.reasons = Reasons(self.tracker, self.voice)
        self.quiz = SoCartesLocks(info.setup, len(info.names), seat) if info.setup.quiz else None

    def see(self, event: Json) -> None:
        self.expert.see(event)
        self.reasons.see(event)
        if self.quiz:
            self.quiz.see([event])

    def notebook(self) -> Part:
        self.tracker.deduce()
        return notebook_of(self.tracker, self.info, self.seat, self._locked_cards())

    def hint(self, legal: Sequence[Move]) -> Hint:
        worths = self.expert.worths(legal)
        locked = self.reasons.locked = self._locked_cards()
        playable = [move for move in legal if locked.get(_asked(move)) != Lock.WAITING]
        move = max(self._candidates(playable), key=worths.__getitem__)
        advice, why = self._explain(move)
        if move not in self._candidates(legal):
            why = _("A better card is locked for now, so this is the best that you can do.")
        if not isinstance(move, Ask | Joker | Companion | Give):
            return Hint(move, advice, why)
        target = None if isinstance(move, Give) else move.target
        is_locked = move.card in locked
        context = {
            "face": self.faces.of(move.card),
            "riddle": isinstance(move, Ask) and self.voice.by_clue,
            "locked": is_locked,
            "target": None if target is None else (target, *self.info.players[target]),
        }
        picture = Part("suggestion", "socartes/coach/_request.html", context)
        return Hint(move, advice, why, picture, locked_card=move.card if is_locked else "")

    def judge(self, move: Move, legal: Sequence[Move]) -> Slip | None:
        self.tracker.deduce()
        locked = self._locked_cards().keys() - {_asked(move)}
        legal = [other for other in legal if _asked(other) not in locked]
        sure, say = self._sure(legal), self.reasons.say
        if not isinstance(move, Ask) or move in sure or self._sure_to_be_drawn(move.card):
            return None
        if sure:
            missed = max(sure, key=lambda ask: self._within_reach(ask, sure))
            sentence = _("You ask for %(asked)s, but you could ask %(seat)s for %(card)s.")
            if move.card == missed.card:
                sentence = _("You ask for %(card)s, but it is %(seat)s that you should ask.")
            words = _joined(
                say(sentence, missed.target, missed.card, asked=self.reasons.wish(move.card)),
                self.reasons.why_held(missed.target, missed.card),
            )
            subject = (family_of(missed.card), missed.target)
            cost = self._within_reach(missed, sure)
            return Slip(_("A sure card"), words, cost, subject, f"card-{missed.card}")
        if self._vain(move) and not all(map(self._vain, legal)):
            words = _joined(
                say(_("Here you ask %(seat)s for %(card)s."), move.target, move.card),
                self.reasons.why_not_held(move.target, move.card),
            )
            element = f"card-{move.card}"
            return Slip(_("A request that could not hit"), words, VAIN_REQUEST, move, element)
        return None

    def _locked_cards(self) -> dict[Card, Lock]:
        return self.quiz.locked_cards(self.seat) if self.quiz else {}

    def _candidates(self, legal: Sequence[Move]) -> Sequence[Move]:
        return self._sure(legal) or [move for move in legal if not self._vain(move)] or legal

    def _sure(self, legal: Sequence[Move]) -> list[Ask]:
        held = self.tracker.held
        return [m for m in legal if isinstance(m, Ask) and held[m.target] & BIT[m.card]]

    def _vain(self, move: Move) -> bool:
        match move:
            case Ask(target, card):
                return not (self.tracker.may_hold(target, card) or self._sure_to_be_drawn(card))
            case Companion(card, target):
                cards = self.faces.of_family(family_of(card))
                return not any(self.tracker.may_hold(target, face.id) for face in cards)
        return False

    def _sure_to_be_drawn(self, card: Card) -> bool:
        return self.tracker.stock == BIT[card]

    def _within_reach(self, ask: Ask, sure: Sequence[Ask]) -> int:
        """How many cards of its family the seat can be sure to have."""
        family = family_of(ask.card)
        held = (self.tracker.held[self.seat] & FAMILY[family]).bit_count()
        return held + sum(family_of(other.card) == family for other in sure)

    def _explain(self, move: Move) -> tuple[str, str]:
        say = self.reasons.say
        match move:
            case Ask(card=card) if card in self.reasons.locked:
                return self._name_first(move), self._why_ask(move)
            case Ask(target, card):
                return say(_("Ask %(seat)s for %(card)s."), target, card), self._why_ask(move)
            case Joker(target=target):
                advice = _("Play your joker on %(seat)s.")
                why = _("A joker always wins you a card, and you play again.")
                return self.voice.fill(advice, seat=self.voice.seat(target)), why
            case Companion(card, target):
                advice = _("Play your companion, and ask %(seat)s for %(the_family)s.")
                return say(advice, target, card), say(self._why_companion(move), target, card)
            case Give(card):
                if self.expert.knowledge.public.tracker.held[self.seat] & BIT[card]:
                    why = _("Everyone already knows that you have it.")
                else:
                    why = _("You must give a card of that family, and none is better than another.")
                return self.voice.fill(_("Give %(card)s."), card=self.voice.card(card)), why
        return _("Pass."), _("You have nothing useful to play for now.")

    def _name_first(self, move: Ask) -> str:
        if clue := names.shown_clue(self.faces.of(move.card)):
            advice = _("In %(the_family)s, answer %(clue)s, then ask %(seat)s for that card.")
        else:
            advice = _("Name this picture, then ask %(seat)s for that card.")
        return self.reasons.say(advice, move.target, move.card, clue=clue)

    def _why_companion(self, move: Companion) -> str:
        if self.tracker.collects(move.target, FAMILY[family_of(move.card)]):
            return _("%(seat)s certainly has a card of that family.")
        if self._vain(move):
            return _("Nothing that you can play will win a card this turn.")
        return _("Any card of that family will do, so your chances are better.")

    def _why_ask(self, move: Ask) -> str:
        target, card = move.target, move.card
        if self._sure([move]):
            return self.reasons.why_held(target, card)
        if self._sure_to_be_drawn(card):
            return _("That card must be the last of the stock: you will draw it, and play again.")
        if self._vain(move):
            return _("Nobody has a card that you need, but you may draw this one.")
        odds = odds_of([self.tracker]).in_hand[0, family_number(card), target]
        one_in = round(1 / max(float(odds[card_number(card)]), LEAST_CHANCE))
        if one_in > 1:
            words = _("You have about 1 chance in %(count)d.") % {"count": one_in}
        else:
            words = _("Your request is likely to succeed, but not certain to.")
        return _joined(self.reasons.why_likely(target, card), words)


def _asked(move: Move) -> Card:
    return move.card if isinstance(move, Ask) else ""


def _joined(first: str, second: str) -> str:
    return format_html("{} {}", first, second)
