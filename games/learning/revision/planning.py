"""Which questions a revision asks, and in what order."""

import random
from collections.abc import Mapping, Sequence
from datetime import datetime

from django.utils import timezone

from games.learning.models import Progress, State
from games.learning.models.revisions import Step

CARDS = 20
NEW_CARDS = 4  # however many are due
LONGEST = 25  # questions, past which a retry takes the place of a card not yet asked
RETRY_AFTER = 3  # other questions


def is_due(progress: Progress, now: datetime) -> bool:
    return progress.state == State.MISSED or progress.due <= now


def plan(cards: Sequence[str], progress: Mapping[str, Progress], midnight: datetime) -> list[Step]:
    """Due cards, then a few new ones, then whatever is most worth asking to make up the number.

    New cards are taken in the collection's order, so that families are finished one by one.
    `midnight` is when the learner's day began.
    """
    now = timezone.now()
    new = [key for key in cards if key not in progress]
    seen = sorted((progress[key] for key in cards if key in progress), key=_urgency)
    due = [each.card_key for each in seen if is_due(each, now)]
    due = due[: CARDS - len(new[:NEW_CARDS])]
    oldest_first = sorted(seen, key=lambda each: each.answered_at)
    # One more right answer makes these known.
    nearly_known = [
        each.card_key
        for each in oldest_first
        if each.state == State.LEARNING and each.answered_at < midnight
    ]
    wanted = [*due, *new[:NEW_CARDS], *nearly_known, *new, *(p.card_key for p in oldest_first)]
    others = list(dict.fromkeys(wanted))[len(due) : CARDS]
    known = {each.card_key for each in seen if each.state == State.KNOWN}
    # Shuffled, or a times table could be answered by counting on.
    ordered = random.sample(due, len(due)) + random.sample(others, len(others))
    return [Step(card=key, first_try=True, was_known=key in known) for key in ordered]


def _urgency(progress: Progress) -> tuple[bool, datetime]:
    return progress.state != State.MISSED, progress.due


def add_retry(steps: list[Step], missed: int) -> None:
    """Only a first try gets one, so a revision always ends."""
    step = steps[missed]
    if not step["first_try"]:
        return
    unasked = [n for n in range(missed + 1, len(steps)) if steps[n]["first_try"]]
    if len(steps) >= LONGEST and unasked:
        del steps[unasked[-1]]
    retry = Step(card=step["card"], first_try=False, was_known=step["was_known"])
    steps.insert(missed + 1 + RETRY_AFTER, retry)
