"""The sweep that sends whatever mail is due. It is safe to run twice, or in several workers."""

import logging
import random
import time
from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.tables.models import Seat, Status
from games.tables.turns import AWAITED, held_by
from games.turn_mails import timing
from games.turn_mails.actions import mailable
from games.turn_mails.delivery import Refused, deliver
from games.turn_mails.mails import confirmation_mail, turn_mail
from games.turn_mails.models import MailedTurn, Subscription

logger = logging.getLogger(__name__)


def sweep() -> None:
    if not settings.SENDS_EMAIL:
        return
    stop_at = time.monotonic() + timing.SWEEP_LASTS.total_seconds()
    _forget_played_turns()
    for person_id, send in _due():
        try:
            send()
        except Refused as refusal:
            logger.warning("A mail was refused, and will be tried again: %s", refusal)
            _put_off(person_id, firmly=refusal.smtp_code >= 500)
        except ValueError as error:  # an address that cannot be written in a header
            logger.warning("A mail could not be addressed: %s", error)
            _put_off(person_id, firmly=True)
        except OSError as error:  # SMTP's own errors too
            logger.warning("The mail server failed, and will be tried again: %s", error)
            return
        if time.monotonic() > stop_at:
            return


def _due() -> list[tuple[int, Callable[[], None]]]:
    """Links first, since someone is waiting. Shuffled, so that none always blocks the others."""
    links: list[tuple[int, Callable[[], None]]] = [
        (person, partial(_send_link, person))
        for person in _ready().filter(link_due=True).values_list("pk", flat=True)
    ]
    turns: list[tuple[int, Callable[[], None]]] = [
        (person, partial(_send_turn, person, seat))
        for role in ("user", "teammates", "device_owner")
        for person, seat in _unmailed(role).values_list(F("recipient"), "pk")
    ]
    return random.sample(links, len(links)) + random.sample(turns, len(turns))


def _ready() -> QuerySet[Subscription]:
    return mailable().filter(not_before__lte=timezone.now()).select_related("person")


def _confirmed() -> QuerySet[Subscription]:
    return _ready().filter(confirmed_at__isnull=False)


def _overdue() -> QuerySet[Seat]:
    """The turns that are worth a mail. A game left alone with bots is not, unless unhurried."""
    since = timezone.now() - timing.TURN_WAITS
    others = Seat.objects.filter(table=OuterRef("table"), user__isnull=False, replaced=False)
    holder = Coalesce(OuterRef("device_owner"), OuterRef("user"))
    company = Exists(others.filter(device_owner=None).exclude(user=holder))
    return Seat.objects.filter(
        AWAITED,
        Q(table__unhurried=True) | Q(company),
        table__clock=None,
        table__managed_by="",
        table__turn_began__lte=since,
        seen_at__lte=since,
    ).order_by()


def _unmailed(role: str) -> QuerySet[Seat]:
    mailed = MailedTurn.objects.filter(
        subscription=OuterRef("recipient"),
        table=OuterRef("table"),
        version=OuterRef("table__version"),
    )
    turns = _overdue().annotate(recipient=F(role))
    return turns.filter(~Exists(mailed), recipient__in=_confirmed().values("pk"))


def _send_link(person_id: int) -> None:
    if subscription := _ready().filter(pk=person_id, link_due=True).first():
        same = Subscription.objects.filter(key=subscription.key)
        deliver(
            confirmation_mail(subscription),
            claim=lambda: bool(same.filter(link_due=True).update(link_due=False)),
            release=lambda: same.update(link_due=True),
        )


def _send_turn(person_id: int, seat_id: int) -> None:
    if not (subscription := _confirmed().filter(pk=person_id).first()):
        return
    turn = _overdue().filter(held_by(subscription.person), pk=seat_id)
    if not (seat := turn.select_related("table").first()):
        return
    mailed = {"subscription": subscription, "table": seat.table, "version": seat.table.version}

    def claim() -> bool:
        """All is checked again, since the server may have been slow to answer."""
        still_wanted = _confirmed().filter(key=subscription.key)
        if not turn.filter(Exists(still_wanted), table__version=seat.table.version).exists():
            return False
        try:
            with transaction.atomic():
                MailedTurn.objects.create(**mailed)
        except IntegrityError:  # another worker came first
            return False
        return True

    deliver(turn_mail(subscription, seat), claim, MailedTurn.objects.filter(**mailed).delete)


def _put_off(person_id: int, firmly: bool) -> None:
    wait = timing.AFTER_FIRM_REFUSAL if firmly else timing.AFTER_PASSING_REFUSAL
    Subscription.objects.filter(pk=person_id).update(not_before=timezone.now() + wait)


def _forget_played_turns() -> None:
    played = MailedTurn.objects.exclude(table__status=Status.PLAYING, version=F("table__version"))
    if played.exists():  # an idle sweep writes nothing
        played.delete()
