"""What a person's groups have been set, as the home page and a group's page show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import NamedTuple

from django.db.models import CharField, Q
from django.db.models.functions import Cast

from accounts.models import Group, Reach, User
from games.decks.faces import CardFace, faces_of
from games.decks.models import Family
from games.learning.grid.revisions import done_by
from games.learning.knowledge import Knowledge, knowledge_of
from games.learning.models import DeckOfTheWeek, SetRevision
from games.learning.models.groups import still_seen
from games.learning.week.contents import Contents
from games.learning.week.dates import for_day
from games.tables.offered import games_of, played_with_collections

MOST_DECKS = 3  # of the groups in which they play
FAN_CARDS = 3
FAMILIES_NAMED = 4


class FanCard(NamedTuple):
    card: CardFace
    colour: str
    emblem: str


@dataclass(frozen=True, slots=True)
class DeckBanner:
    """Plain values, since a live page compares them."""

    group_id: str
    group_name: str  # only for someone who has several
    leading: bool
    collection_id: int
    name: str
    language: str
    families: tuple[str, ...]  # the first few, if it is not the whole collection
    more_families: int
    fan: tuple[FanCard, ...]
    for_day: str
    game: str  # empty if it makes none, or the group is not offered it
    knowledge: Knowledge

    @property
    def under_way(self) -> int:
        return self.knowledge.known + self.knowledge.learning


@dataclass(frozen=True, slots=True)
class RevisionBanner:
    group_id: str
    group_name: str
    collection_id: int
    name: str
    language: str
    cards: int


@dataclass(frozen=True, slots=True)
class Banners:
    decks: tuple[DeckBanner, ...] = ()
    revisions: tuple[RevisionBanner, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.decks or self.revisions)


def set_for_groups(**only: object) -> dict[str, tuple[object, ...]]:
    """By group that has been set something, values that change when its banners do."""
    groups = Group.objects.filter(**only).filter(
        Q(deck_of_the_week__isnull=False) | Q(set_revision__isnull=False)
    )
    # As text, since every home page reads them for the whole site, and parsing dates is slow.
    moments = (
        Cast(f"{name}__set_at", CharField()) for name in ("deck_of_the_week", "set_revision")
    )
    collection = (f"deck_of_the_week__collection__{name}" for name in ("name", "archived"))
    return {row[0]: row[1:] for row in groups.order_by().values_list("pk", *moments, *collection)}


def banners_for(person: User, reach: Reach, group_ids: Sequence[str]) -> Banners:
    """For those of their groups. Of the ones that they lead, only the latest deck is shown."""
    decks = list(DeckOfTheWeek.objects.of_groups(group_ids))
    own = [deck for deck in decks if deck.group_id not in reach.led][:MOST_DECKS]
    led = [deck for deck in decks if deck.group_id in reach.led][:1]
    revisions = SetRevision.objects.filter(still_seen(), group__in={*group_ids} - {*reach.led})
    revisions = revisions.select_related("group", "collection").order_by("-set_at")
    return Banners(
        tuple(filter(None, [_deck_banner(deck, person, reach) for deck in own + led])),
        tuple(filter(None, [_revision_banner(each, person, reach) for each in revisions])),
    )


def game_for(group: Group) -> str:
    """The game that is played with collections, if the group is offered it."""
    return played_with_collections(games_of(group))


def _deck_banner(deck: DeckOfTheWeek, person: User, reach: Reach) -> DeckBanner | None:
    """None if edits have left nothing to play or revise."""
    contents = Contents.of(deck.collection, deck.family_keys)
    knowledge = sum(knowledge_of(person, contents.families).values(), Knowledge())
    game = game_for(deck.group) if contents.makes_a_game else ""
    if not (game or knowledge.cards):
        return None
    named = [family.name for family in contents.families] if contents.spares else []
    return DeckBanner(
        deck.group_id,
        _name_among(deck.group, reach),
        deck.group_id in reach.led,
        deck.collection_id,
        deck.collection.name,
        deck.collection.language,
        tuple(named[:FAMILIES_NAMED]),
        len(named[FAMILIES_NAMED:]),
        _fan(contents.families),
        for_day(deck.date, person.local_time().date()),
        game,
        knowledge,
    )


def _fan(families: Sequence[Family]) -> tuple[FanCard, ...]:
    """From as many families as it can."""
    faces = faces_of(families[:FAN_CARDS])
    hands = [[FanCard(card, face.colour, face.emblem) for card in face.cards] for face in faces]
    return tuple(filter(None, chain.from_iterable(zip_longest(*hands))))[:FAN_CARDS]


def _revision_banner(revision: SetRevision, person: User, reach: Reach) -> RevisionBanner | None:
    if done_by(revision, [person.pk]) or not (cards := revision.cards().count()):
        return None
    collection, group_name = revision.collection, _name_among(revision.group, reach)
    return RevisionBanner(
        revision.group_id, group_name, collection.pk, collection.name, collection.language, cards
    )


def _name_among(group: Group, reach: Reach) -> str:
    return group.name if len(reach.groups) > 1 else ""
