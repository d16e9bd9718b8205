"""From a game's attempts to people's logs, clean-up and rebuilding. All is safe to run twice."""

import logging
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db import transaction
from django.utils import timezone

from games.decks.faces import CardFace, FamilyFace
from games.decks.models import Card
from games.learning import progress, studied, timing
from games.learning.models import Answer, Attempt, Progress, Revision
from games.tables.game_app import Setup, game_apps
from games.tables.models import OPEN, Table, Tables
from games.tables.throttling import throttled

logger = logging.getLogger(__name__)


def log_game(table_id: str) -> None:
    """Copies the attempts of a game that is over to their people's logs, a person at a time."""
    studied.note_game(table_id)
    waiting = Attempt.objects.filter(table=table_id, logged=False).exclude(table__status__in=OPEN)
    by_person = defaultdict[int | None, list[Attempt]](list)
    for attempt in waiting:
        by_person[attempt.person_id].append(attempt)
    if not by_person:
        return
    table = Table.objects.get(pk=table_id)
    faces = game_apps()[table.game].faces(Setup.of(table))
    for person_id, attempts in by_person.items():
        with throttled(), transaction.atomic():
            if person_id:
                answers = [_answer(person_id, each, *faces[each.card]) for each in attempts]
                progress.record(person_id, [answer for answer in answers if answer.card_key])
            Attempt.objects.filter(pk__in=[each.pk for each in attempts]).update(logged=True)


def _answer(person_id: int, attempt: Attempt, family: FamilyFace, card: CardFace) -> Answer:
    """On the card as the table had it: if that has since become another, the new one gets none."""
    return Answer(
        person_id=person_id,
        question=f"{attempt.table_id}/{attempt.seat}/{attempt.card}/{attempt.number}",
        card_key=card.key or _todays_key(family, card),
        name=card.name,
        clue=card.clue,
        given=attempt.given,
        right=attempt.right,
        first_try=attempt.number == 0,
        source=Answer.Source.TABLE,
        answered_at=attempt.answered_at,
    )


def _todays_key(family: FamilyFace, card: CardFace) -> str:
    """For a copy made before cards had keys. Empty if the card is no longer as it was."""
    same = Card.objects.filter(family__key=family.key, name=card.name, clue=card.clue)
    return same.filter(companion=False).values_list("key", flat=True).first() or ""


def sweep() -> None:
    """Logs the games that were closed, and any whose task was lost."""
    until = time.monotonic() + timing.SWEEP_WORKS_FOR.total_seconds()
    waiting = Attempt.objects.filter(logged=False).values("table")
    for table_id in list(_over().filter(pk__in=waiting).values_list("pk", flat=True)):
        try:
            log_game(table_id)
        except Exception:  # one must not hold up all the others
            logger.exception("A game's answers could not be logged.")
        if time.monotonic() > until:
            return
    while time.monotonic() < until:
        with throttled():
            if not studied.note_next_games():
                return


def forget_old_revisions_and_attempts() -> None:
    """All of a table's attempts at once, since its last screen would misread a part of them."""
    Revision.objects.expired().delete()
    old = _over().filter(changed_at__lt=timezone.now() - timing.ATTEMPTS_KEPT_FOR)
    old = old.filter(pk__in=Attempt.objects.values("table"))
    old = old.exclude(pk__in=Attempt.objects.filter(logged=False).values("table"))
    for table_ids in _batches(list(old.values_list("pk", flat=True))):
        with throttled():
            Attempt.objects.filter(table__in=table_ids).delete()


def rebuild() -> int:
    """Derives again what everyone knows, while they go on answering. Says how many people."""
    people = Answer.objects.values_list("person", flat=True)
    person_ids = list(people.union(Progress.objects.values_list("person", flat=True)))
    for person_id in person_ids:
        logged, derived = (
            model._default_manager.filter(person=person_id).values_list("card_key", flat=True)
            for model in (Answer, Progress)
        )
        for card_keys in _batches(list(logged.union(derived))):
            with throttled():
                progress.rebuild(person_id, card_keys)
    return len(person_ids)


def _over() -> Tables:
    return Table.objects.exclude(status__in=OPEN)


def _batches(keys: Sequence[str]) -> Iterator[Sequence[str]]:
    return (keys[start : start + timing.BATCH] for start in range(0, len(keys), timing.BATCH))
