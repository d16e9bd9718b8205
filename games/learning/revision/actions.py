"""Starting a revision, finding it again, and answering."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.access import require_may_play
from accounts.models import User
from games.decks.models import Collection
from games.learning import progress
from games.learning.judging import Verdict
from games.learning.models import Answer, Progress, Revision
from games.learning.revision.planning import add_retry, plan
from games.learning.revision.scopes import Scope
from games.learning.revision.steps import Asked, next_question

RESUMED_FOR = timedelta(hours=12)  # after which other cards are due


@dataclass(frozen=True, slots=True)
class Learner:
    """Whoever is logged in. A team has revisions of its own, and no progress."""

    person: User
    as_team: bool

    def revisions(self, collection: Collection) -> QuerySet[Revision]:
        own = self.person.revisions.filter(collection=collection, as_team=self.as_team)
        return own.select_related("collection")

    def progress_on(self, cards: list[str]) -> dict[str, Progress]:
        if self.as_team:
            return {}
        return {each.card_key: each for each in self.person.progress.filter(card_key__in=cards)}


def under_way(learner: Learner, scope: Scope) -> Revision | None:
    recent = learner.revisions(scope.collection).filter(
        scope=scope.query, touched_at__gt=timezone.now() - RESUMED_FOR
    )
    if scope.set_at:
        recent = recent.filter(started_at__gte=scope.set_at)
    revision = recent.first()
    return revision if revision and next_question(revision) else None


def start(learner: Learner, scope: Scope, cards: list[str], *, typed: bool) -> Revision:
    """One that is under way goes on instead, picked or typed as is now asked."""
    typed = typed or scope.must_type
    steps = plan(cards, learner.progress_on(cards), learner.person.midnight())
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=learner.person.pk)  # or two tabs race
        if revision := under_way(learner, scope):
            revision.typed = typed
            revision.save(update_fields=["typed"])
            return revision
        require_may_play(learner.person)
        learner.revisions(scope.collection).filter(scope=scope.query).delete()
        return learner.person.revisions.create(
            as_team=learner.as_team,
            collection=scope.collection,
            scope=scope.query,
            typed=typed,
            must_type=scope.must_type,
            steps=steps,
        )


def answer(asked: Asked, verdict: Verdict) -> bool:
    """False if another answer to this question got there first."""
    revision, card, step = asked.revision, asked.question.card, asked.step
    step["given"], step["right"], step["respelt"] = verdict
    if not verdict.right:
        add_retry(revision.steps, asked.number)
    revision.done += 1
    logged = Answer(
        person_id=revision.person_id,
        question=f"revision/{asked.id}",
        card_key=card.key,
        name=card.name,
        clue=card.clue,
        given=verdict.given,
        right=verdict.right,
        first_try=step["first_try"],
        source=Answer.Source.REVISION,
    )
    with transaction.atomic():
        if not revision.as_team:  # first, since a person is always locked before their revision
            progress.record(revision.person_id, [logged])
        unanswered = Revision.objects.filter(pk=revision.pk, done=asked.number)
        return bool(
            unanswered.update(steps=revision.steps, done=revision.done, touched_at=timezone.now())
        )
