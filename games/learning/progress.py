"""Logging answers, and deriving from the log what each person knows."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta

import fsrs
from django.db import transaction

from accounts.models import User
from games.learning.models import Answer, Progress, State

JUST_SHOWN = timedelta(minutes=10)  # after a miss, which shows the answer

# No steps of minutes, since a revision asks a missed card again by itself. No fuzz, so that a
# rebuild gives the same dates.
_SCHEDULER = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


@transaction.atomic
def record(person_id: int, answers: Sequence[Answer]) -> None:
    """Adds to a person's log. A question that is there already is left as it was."""
    if (person := _lock(person_id)) and not person.is_erased:
        for answer in answers:
            answer.utc_offset = person.utc_offset
        Answer.objects.bulk_create(answers, ignore_conflicts=True)
        derive(person_id, {answer.card_key for answer in answers})


@transaction.atomic
def rebuild(person_id: int, card_keys: Collection[str]) -> None:
    if _lock(person_id):
        Progress.objects.filter(person=person_id, card_key__in=card_keys).delete()
        derive(person_id, card_keys)


def _lock(person_id: int) -> User | None:
    """Two answers, or an answer and an erasure, take turns."""
    people = User.objects.select_for_update(no_key=True).only("is_erased", "utc_offset")
    return people.filter(pk=person_id).first()


def derive(person_id: int, card_keys: Collection[str]) -> None:
    """From the whole log of these cards, since a game's answers may come after later ones."""
    by_card = defaultdict[str, list[Answer]](list)
    log = Answer.objects.filter(person=person_id, card_key__in=card_keys)
    for answer in sorted(log, key=lambda one: (one.answered_at, not one.first_try, one.question)):
        by_card[answer.card_key].append(answer)
    Progress.objects.bulk_create(
        filter(None, map(progress_from, by_card.values())),
        update_conflicts=True,
        unique_fields=["person", "card_key"],
        update_fields=["state", "mistake", "due", "answered_at"],
    )


def progress_from(answers: Sequence[Answer]) -> Progress | None:
    """Of one person's answers to one card, in order."""
    if not (counted := list(_that_count(answers))):
        return None
    memory, state, mistake = fsrs.Card(card_id=0), State.NOT_SEEN, ""
    first_right: Answer | None = None  # since the last miss
    for answer in counted:
        rating = fsrs.Rating.Good if answer.right else fsrs.Rating.Again
        memory, _log = _SCHEDULER.review_card(memory, rating, answer.answered_at)
        if not answer.right:
            state, first_right, mistake = State.MISSED, None, answer.given or mistake
        elif not first_right:
            state, first_right = State.LEARNING, answer
        elif _on_different_days(first_right, answer):
            state, mistake = State.KNOWN, ""
    return Progress(
        person_id=counted[-1].person_id,
        card_key=counted[-1].card_key,
        state=state,
        mistake=mistake,
        due=memory.due,
        answered_at=counted[-1].answered_at,
    )


def _on_different_days(one: Answer, other: Answer) -> bool:
    """By the clocks of both, since a classroom's tablet may be set to any time zone."""
    offsets = (timedelta(minutes=each.utc_offset) for each in (one, other))
    return all((one.answered_at + by).date() != (other.answered_at + by).date() for by in offsets)


def _that_count(answers: Iterable[Answer]) -> Iterable[Answer]:
    shown_at: datetime | None = None
    for answer in answers:
        if answer.first_try and not (shown_at and answer.answered_at - shown_at < JUST_SHOWN):
            yield answer
        if not answer.right:
            shown_at = answer.answered_at
