"""A revision's questions, on the cards as they are now."""

from dataclasses import dataclass

from django.db.models import F
from django.db.models.functions import Abs
from django.utils.crypto import salted_hmac

from games.decks.faces import face_of, faces_of
from games.decks.models import Family
from games.learning.judging import Verdict
from games.learning.models import Revision
from games.learning.models.revisions import Step
from games.learning.questions import CHOICES, Question, can_be_asked, question_on, with_choices

NEIGHBOURS = 4  # families that lend wrong choices to a small one


@dataclass(frozen=True, slots=True)
class Asked:
    revision: Revision
    number: int
    question: Question
    family: Family

    @property
    def id(self) -> str:
        return f"{self.revision.id}-{self.number}"

    @property
    def seal(self) -> str:
        """Comes back with the answer, and no longer fits if the card was edited meanwhile."""
        asked = self.question
        wording = (self.id, asked.card.key, asked.card.name, asked.clue, asked.picture)
        return salted_hmac("games.learning.revision", repr(wording)).hexdigest()[:16]

    @property
    def step(self) -> Step:
        step: Step = self.revision.steps[self.number]
        return step

    @property
    def verdict(self) -> Verdict | None:
        step = self.step
        return Verdict(step["given"], step["right"], step["respelt"]) if "right" in step else None

    def offered(self) -> Question:
        """With its choices. A large collection is never read whole for them."""
        if self.revision.typed:
            return self.question
        seed = f"{self.id}/{self.question.card.key}"
        question = with_choices(self.question, [self.question.family], seed)
        if len(question.choices) == CHOICES:
            return question
        others = self.revision.collection.families.ready().exclude(pk=self.family.pk)
        nearest = others.order_by(Abs(F("position") - self.family.position), "pk")[:NEIGHBOURS]
        return with_choices(self.question, faces_of(nearest), seed)


def asked_at(revision: Revision, number: int) -> Asked | None:
    """Nothing if its card has left the collection, or can no longer be asked."""
    key = revision.steps[number]["card"]
    if not (family := revision.collection.families.filter(archived=False, cards__key=key).first()):
        return None
    face = face_of(family)
    card = next((card for card in face.cards if card.key == key and can_be_asked(card)), None)
    return Asked(revision, number, question_on(card, face), family) if card else None


def next_question(revision: Revision) -> Asked | None:
    """Nothing at the end. The steps that it leaves out on the way are saved by the next answer."""
    while revision.left:
        if asked := asked_at(revision, revision.done):
            return asked
        del revision.steps[revision.done]
    return None


def last_answered(revision: Revision) -> Asked | None:
    return asked_at(revision, revision.done - 1) if revision.done else None
