"""Answers put straight into people's logs."""

from datetime import UTC, datetime, timedelta
from uuid import uuid4

from games.learning.models import Answer, Progress
from games.learning.progress import record

MONDAY = datetime(2026, 9, 7, 9, tzinfo=UTC)


def answer(person, card, given=None, *, first_try=True, at=MONDAY, question="", **later):
    """Right, unless something else is `given`. `later` is how long after `at`: `days=1`."""
    return Answer(
        person=person,
        question=question or uuid4().hex,
        card_key=card.key,
        name=card.name,
        clue=card.clue,
        given=card.name if given is None else given,
        right=given is None,
        first_try=first_try,
        source=Answer.Source.REVISION,
        answered_at=at + timedelta(**later),
    )


def learn(person, cards, days=2):
    """Right on that many days."""
    record(person.pk, [answer(person, card, days=day) for card in cards for day in range(days)])


def all_progress():
    fields = [field.name for field in Progress._meta.fields if field.name != "id"]
    return list(Progress.objects.order_by("person", "card_key").values(*fields))
