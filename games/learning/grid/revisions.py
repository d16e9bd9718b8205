"""Who has revised: this week, and the cards that a leader set."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Max, Q, QuerySet

from accounts.models import Group, User
from games.decks.models import Card, Collection
from games.learning.models import Answer, SetRevision


class Revised(NamedTuple):
    answers: int
    last_day: date


def monday_of(leader: User) -> datetime:
    """When this week began, by the leader's own clock."""
    midnight = leader.midnight()
    return midnight - timedelta(days=midnight.weekday())


class Assignment(NamedTuple):
    revision: SetRevision
    cards: list[Card]
    done: list[User]
    not_done: list[User]


def revised_since(
    start: datetime, collection: Collection, people: Sequence[User]
) -> dict[int, Revised]:
    """By person, in that collection alone. Days are those of the time zone of `start`."""
    own = Q(card_key__in=Card.objects.filter(family__collection=collection).values("key"))
    by_person = _since(start, (person.pk for person in people)).values_list("person")
    rows = by_person.annotate(answers=Count("pk", filter=own), last=Max("answered_at", filter=own))
    return {
        person: Revised(answers, last.astimezone(start.tzinfo).date())
        for person, answers, last in rows
        if answers
    }


def assignment_of(
    group: Group, collections: Sequence[Collection], people: Sequence[User]
) -> Assignment | None:
    """The revision that is set, if it is on one of these collections and has a card left."""
    revisions = SetRevision.objects.filter(group=group, collection__in=collections)
    revision = revisions.select_related("collection").first()
    if not (revision and (cards := list(revision.cards()))):
        return None
    done = done_by(revision, (person.pk for person in people))
    return Assignment(
        revision,
        sorted(cards, key=lambda card: revision.card_keys.index(card.key)),
        [person for person in people if person.pk in done],
        [person for person in people if person.pk not in done],
    )


def done_by(revision: SetRevision, person_ids: Iterable[int]) -> set[int]:
    """Those who have answered each of its cards in a revision since it was set, right or wrong."""
    keys = list(revision.cards().values_list("key", flat=True))
    answered = Count("card_key", filter=Q(card_key__in=keys), distinct=True)
    rows = _since(revision.set_at, person_ids).values_list("person").annotate(answered=answered)
    return {person for person, count in rows if count == len(keys)}


def _since(start: datetime, person_ids: Iterable[int]) -> QuerySet[Answer]:
    """Cards are chosen in the aggregate: here they would tempt a database to read a whole year."""
    answers = Answer.objects.filter(person__in=list(person_ids), source=Answer.Source.REVISION)
    return answers.filter(answered_at__gte=start)
