"""What a group's children know of some cards, read from their progress."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from accounts.models import User
from games.decks.faces import CardFace, FamilyFace
from games.learning.grid.mistakes import Mistake, mistakes_in
from games.learning.grid.scope import Selection
from games.learning.models import Progress, State
from games.learning.questions import can_be_asked

# A child needs help who misses so many cards, and one in so many of those that they have seen.
# `help_rule` in wording.py says so.
HELP_FROM, HELP_ONE_IN = 2, 3
MOST_MISSED = 10  # which one revision has room for


@dataclass(frozen=True, slots=True)
class Row:
    """A card, and its state for each child in turn."""

    family: FamilyFace
    card: CardFace
    states: list[str]

    @property
    def missed(self) -> int:
        return self.states.count(State.MISSED)

    @property
    def seen(self) -> int:
        return len(self.states) - self.states.count(State.NOT_SEEN)


@dataclass(frozen=True, slots=True)
class Child:
    person: User
    counts: Counter[str]  # of cards, by state
    missed_cards: list[CardFace]

    @property
    def missed(self) -> int:
        return self.counts[State.MISSED]

    @property
    def seen(self) -> int:
        return self.counts.total() - self.counts[State.NOT_SEEN]

    @property
    def needs_help(self) -> bool:
        return self.missed >= HELP_FROM and self.missed * HELP_ONE_IN >= self.seen


@dataclass(frozen=True, slots=True)
class MissedCard:
    row: Row
    mistakes: list[Mistake]  # the commonest first


class Report:
    def __init__(self, selection: Selection, people: Sequence[User]) -> None:
        self.selection, self.people = selection, people
        cards = [(family, card) for family in selection.families for card in family.cards]
        self.rows = [
            Row(family, card, [State.NOT_SEEN.value] * len(people))
            for family, card in cards
            if can_be_asked(card)
        ]
        self.unasked = len(cards) - len(self.rows)
        self._progress = Progress.objects.filter(person__in=[person.pk for person in people])
        states = {row.card.key: row.states for row in self.rows}
        columns = {person.pk: column for column, person in enumerate(people)}
        progress = self._progress.filter(card_key__in=states)
        for person, key, state in progress.values_list("person", "card_key", "state"):
            states[key][columns[person]] = state
        self.children = [self._child(column) for column in range(len(people))]

    def _child(self, column: int) -> Child:
        counts, missed = Counter(row.states[column] for row in self.rows), State.MISSED.value
        cards = [row.card for row in self.rows if row.states[column] == missed]
        return Child(self.people[column], counts, cards)

    @property
    def started(self) -> bool:
        return any(child.seen for child in self.children)

    @property
    def not_started(self) -> list[User]:
        return [child.person for child in self.children if not child.seen]

    @property
    def needing_help(self) -> list[Child]:
        """Whoever misses the largest share first."""
        struggling = (child for child in self.children if child.needs_help)
        return sorted(struggling, key=lambda child: (-child.missed / child.seen, -child.missed))

    def most_missed(self, most: int | None = MOST_MISSED) -> list[MissedCard]:
        """By the number of children who miss each, then by their share of those who saw it."""
        missed = (row for row in self.rows if row.missed)
        rows = sorted(missed, key=lambda row: (-row.missed, row.seen))[:most]
        keys = [row.card.key for row in rows]
        said = defaultdict[str, list[str]](list)
        progress = self._progress.filter(card_key__in=keys, state=State.MISSED)
        for key, mistake in progress.exclude(mistake="").values_list("card_key", "mistake"):
            said[key].append(mistake)
        return [
            MissedCard(row, mistakes_in(said[row.card.key], row.card, row.family)) for row in rows
        ]
