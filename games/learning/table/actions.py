"""Getting the question on a locked card, and answering it."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.limits import TABLE_ANSWERS, LimitReached, scaled
from accounts.limits.rate_limits import require
from accounts.models import Viewer
from games.learning.asking import Asking
from games.learning.judging import DONT_KNOW, UnreadableError, Verdict, judge
from games.learning.models import Attempt
from games.learning.questions import Question, question_on, with_choices
from games.learning.table.locks import Lock, Locks, Try, locks_at
from games.rules.entries import Card, Json
from games.tables.actions.answering import allow_time_to_answer, publish_answer
from games.tables.actions.changes import held_seats, require_status
from games.tables.game_app import Setup
from games.tables.game_app.quiz import Quiz
from games.tables.models import Seat, Status, Table
from games.tables.pages.screen import Screen
from games.tables.refusals import Forbidden, Refusal, Stale
from games.tables.storage.statements import has_teammates, insert, lock_table

# Of one seat at one card. Past that, each new try takes the place of the last.
TRIES_KEPT = 10

_KEY = re.compile(r"([0-9])\.([A-Za-z0-9]{1,10})\.([0-9]{1,9})")


class Key(NamedTuple):
    """Names one try. An answer carries it, so a doubled or late one counts once."""

    seat: int
    card: Card
    number: int

    def __str__(self) -> str:
        return f"{self.seat}.{self.card}.{self.number}"

    @classmethod
    def read(cls, text: object) -> "Key":
        if not (isinstance(text, str) and (found := _KEY.fullmatch(text))):
            raise Refusal(_("That answer could not be read."))
        return cls(int(found[1]), found[2], int(found[3]))


class Outcome(StrEnum):
    QUESTION = "question"  # to be answered, perhaps again after something that was no answer
    RIGHT = "right"
    WRONG = "wrong"
    OPEN = "open"  # the card needs no answer
    WAITING = "waiting"
    REFUSED = "refused"


@dataclass(frozen=True, slots=True)
class Reply:
    outcome: Outcome
    card: Card = ""
    key: Key | None = None
    question: Question | None = None
    verdict: Verdict | None = None
    message: str = ""
    to_tap: bool = False  # on the card, and not to an answer
    may_retry: bool = False  # at once, after a wrong answer
    refusal: Refusal | LimitReached | None = None
    news: Json | None = None  # if anything was stored


def question_for(table: Table, viewer: Viewer, card: Card) -> Reply:
    """On a card that the viewer's page shows as missing. May raise a `Refusal`."""
    locks = _required(locks_at(table, _answering_seat(table, viewer).number))
    return _question_if_locked(table, Setup.of(table), locks, card)


def question_on_screen(screen: Screen, card: Card) -> Reply:
    """The same with no query, from what a socket already knows of its seat."""
    _answering_seat(screen.table, screen.viewer)
    return _question_if_locked(screen.table, screen.info.setup, _required(screen.scene.quiz), card)


def answer(table_id: str, viewer: Viewer, key: Key, given: object, gave_up: bool = False) -> Reply:
    """Judges and stores an answer. May raise a `Refusal`, or `LimitReached`."""
    if viewer.is_authenticated:
        require(TABLE_ANSWERS, scaled(TABLE_ANSWERS.each), viewer.handle)
    with transaction.atomic():
        table, card = lock_table(table_id), key.card
        seat = _answering_seat(table, viewer)
        locks = _required(locks_at(table, seat.number))
        if key.seat != seat.number:
            raise Forbidden(_("That question was for another player."))
        # Its family may have left the hand while the answer was being typed.
        if card not in locks.ever_missing:
            raise _not_missing()
        family, face = locks.cards[card]
        question = question_on(face, family)
        if earlier := locks.tries.get(card, {}).get(key.number):
            return _judged(table, locks, key, question, _verdict_again(question, earlier))
        if reply := _unless_locked(table, locks, card):
            return reply
        if key != _next_key(locks, card):
            raise Stale(_("That question is out of date. Tap the card again."))
        try:
            verdict = DONT_KNOW if gave_up else judge(question, given)
        except UnreadableError as error:
            return replace(_question(table, Setup.of(table), locks, card), message=str(error))
        tried = Try(card, key.number, verdict.given, verdict.right, table.version)
        _store(table, seat, tried)
        locks.add(tried)
        if locks.is_turn(table.to_move):
            allow_time_to_answer(table, seat)
        news = publish_answer(table, seat, tried._asdict())
        return replace(_judged(table, locks, key, question, verdict), news=news)


def _answering_seat(table: Table, viewer: Viewer) -> Seat:
    held_seats(table, viewer)
    require_status(table, Status.PLAYING)
    if not (seat := table.seat_on_show(viewer)):
        raise Forbidden(_("Show your cards first."))
    if seat.replaced:
        raise Refusal(_("A bot is playing for you. Take your seat back first."))
    return seat


def _required(quiz: Quiz | None) -> Locks:
    if not isinstance(quiz, Locks):
        raise Refusal(_("There are no questions at this table."))
    return quiz


def _question_if_locked(table: Table, setup: Setup, locks: Locks, card: Card) -> Reply:
    if card not in locks.missing():
        raise _not_missing()
    return _unless_locked(table, locks, card) or _question(table, setup, locks, card)


def _not_missing() -> Refusal:
    return Refusal(_("That card is not missing from one of your families."))


def _unless_locked(table: Table, locks: Locks, card: Card) -> Reply | None:
    lock = locks.lock_on(card, table.to_move)
    if lock == Lock.OPEN:
        return Reply(Outcome.OPEN, card, message=_("That card no longer needs an answer."))
    if lock == Lock.WAITING:
        message = _("You can try this card again after your next turn.")
        return Reply(Outcome.WAITING, card, message=message)
    return None


def _next_key(locks: Locks, card: Card) -> Key:
    last = locks.last_try(card)
    return Key(locks.seat, card, last.number + 1 if last else 0)


def _question(table: Table, setup: Setup, locks: Locks, card: Card) -> Reply:
    (family, face), key = locks.cards[card], _next_key(locks, card)
    question = question_on(face, family)
    if setup.quiz == Asking.PICK:
        question = with_choices(question, setup.families, f"{table.id}/{key}", locks.held())
    return Reply(Outcome.QUESTION, card, key, question)


def _judged(table: Table, locks: Locks, key: Key, question: Question, verdict: Verdict) -> Reply:
    outcome = Outcome.RIGHT if verdict.right else Outcome.WRONG
    again = key.card in locks.missing() and locks.lock_on(key.card, table.to_move) == Lock.LOCKED
    return Reply(outcome, key.card, key, question, verdict, may_retry=again)


def _verdict_again(question: Question, tried: Try) -> Verdict:
    respelt = tried.right and judge(question, tried.given).respelt
    return Verdict(tried.given, tried.right, respelt)


def _store(table: Table, seat: Seat, tried: Try) -> None:
    if tried.number >= TRIES_KEPT:
        own = Attempt.objects.filter(table=table.id, seat=seat.number, card=tried.card)
        own.filter(number=tried.number - 1).delete()
    person = _answerer(seat)
    insert([Attempt(table_id=table.id, seat=seat.number, person_id=person, **tried._asdict())])


def _answerer(seat: Seat) -> int | None:
    """Nobody for a team, even one formed since the deal, nor for a name typed on a device."""
    assert seat.user
    typed_name = seat.device_owner_id and seat.user.is_guest
    alone = seat.next_team in (None, [seat.user_id]) and not has_teammates(seat)
    return seat.user_id if alone and not typed_name else None
