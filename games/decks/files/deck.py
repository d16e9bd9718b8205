"""A deck as a file gives it, before anything is saved."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from games.decks.faces import CardFace, FamilyFace, draft_reason
from games.rules.entries import Json

if TYPE_CHECKING:  # child processes read decks, and cannot load models
    from games.decks.models import Card, Family

MOST_DOUBTS = 60


class Problem(NamedTuple):
    row: int
    message: str


@dataclass(slots=True)
class FileCard:
    row: int
    name: str
    clue: str = ""
    text: str = ""
    companion: bool = False
    picture: str | None = None  # None until someone has said, even that there is none
    suggested: bool = False
    key: str = ""
    before: "Card | None" = None  # the collection's card that it updates
    afresh: bool = False  # it makes that one another card, with a new key
    source: tuple[int, int] = (-1, -1)  # its name's cell: the row's index, and its place in it
    place: str = ""  # what a preview's choices call it: `2.0`
    open_to_doubt: bool = False  # its family had no card of that name

    @property
    def face(self) -> CardFace:
        return CardFace(self.name, self.clue, self.text, self.picture or "")


@dataclass(slots=True)
class FileFamily:
    row: int
    name: str
    colour: str = ""
    emblem: str = ""
    themes: str = ""
    cards: list[FileCard] = field(default_factory=list)  # with its companions
    key: str = ""
    place: str = ""  # what a preview's choices call it: `2`
    to_name: bool = False  # it was cut from a list, and its name is only a number
    before: "Family | None" = None  # the collection's family that it updates
    unnamed: list["Card"] = field(default_factory=list)  # its cards whose names the file lacks
    removes: list["Card"] = field(default_factory=list)  # those of them that go

    @property
    def size(self) -> int:
        return sum(not card.companion for card in self.cards)

    @property
    def doubts(self) -> list[tuple[FileCard, list["Card"]]]:
        """Each card that may be one of the collection's by another name, with those it may be."""
        found = []
        for card in self.cards[:MOST_DOUBTS]:
            moved = [card.before] if card.before and card.before not in self.unnamed else []
            if card.open_to_doubt and (options := [*moved, *self.unnamed[:MOST_DOUBTS]]):
                found.append((card, options))
        return found

    @property
    def face(self) -> FamilyFace:
        cards = tuple(card.face for card in self.cards if not card.companion)
        return FamilyFace(self.name, self.colour, self.emblem, cards)

    @property
    def has_words(self) -> bool:
        return any(card.clue or card.text for card in self.cards)

    @property
    def draft_reason(self) -> str:
        return draft_reason(self.size)


@dataclass(slots=True)
class FileDeck:
    families: list[FileFamily]
    problems: list[Problem]
    columns: frozenset[str]  # only these can erase anything
    credit: str = ""
    left_out: list[Problem] = field(default_factory=list)  # most of which are problems too
    uses: dict[tuple[int, int], str] = field(default_factory=dict)  # each cell's column, if read
    language: str = ""  # if the file says
    state: str = ""  # of the collection that it was completed from
    erasable: int = 0  # that collection's clues, texts and companions which it leaves empty

    @property
    def cards(self) -> list[FileCard]:
        return [card for family in self.families for card in family.cards]

    def to_json(self) -> Json:
        def cards(family: FileFamily, companion: bool) -> list[Json]:
            chosen = (card for card in family.cards if card.companion == companion)
            return [{"name": card.name, "clue": card.clue, "text": card.text} for card in chosen]

        return {
            "families": [
                {"name": f.name, "cards": cards(f, False), "companions": cards(f, True)}
                for f in self.families
            ],
            "problems": [problem._asdict() for problem in self.problems],
        }
