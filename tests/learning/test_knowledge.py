import pytest
from django.contrib.auth.models import AnonymousUser

from games.decks.models import Card, Family
from games.learning.knowledge import Knowledge, knowledge_of, knowledge_seen_by
from games.learning.models import DeckOfTheWeek, StudiedCollection
from games.learning.progress import record
from tests.learning.logs import answer, learn
from tests.stats.results import account, group_of


@pytest.fixture
def family(decks):
    return Family.objects.filter(collection__key="nature-en").first()


def test_cards_are_counted_by_state_in_one_query(lea, sam, family, django_assert_num_queries):
    cards, other = list(family.cards.filter(companion=False)), Family.objects.last()
    learn(lea, cards[:2])
    learn(lea, cards[2:3], days=1)
    record(lea.pk, [answer(lea, cards[3], "Pluto")])
    learn(sam, cards)
    with django_assert_num_queries(1):
        known = knowledge_of(lea, [family, other])
    assert known[family] == Knowledge(known=2, learning=1, missed=1, not_seen=2)
    assert not known[family].gold
    assert sum(known.values(), Knowledge()).cards == 6 + other.cards.filter(companion=False).count()
    assert knowledge_of(sam, [family])[family].gold


def test_gold_needs_every_card_that_can_be_asked_and_at_least_one(lea, family):
    bare, *others = family.cards.filter(companion=False)
    Card.objects.filter(pk=bare.pk).update(clue="", picture="")
    Card.objects.create(family=family, name="The Moon", clue="It follows us", companion=True)
    learn(lea, others)
    assert knowledge_of(lea, [family])[family] == Knowledge(known=5)
    assert knowledge_of(lea, [family])[family].gold
    family.cards.update(clue="", picture="")
    assert not knowledge_of(lea, [family])[family].gold


@pytest.mark.parametrize(
    "follow",
    [
        lambda group, collection: collection.groups.add(group),
        lambda group, collection: DeckOfTheWeek.objects.create(group=group, collection=collection),
        lambda group, collection: StudiedCollection.objects.create(
            group=group, collection=collection
        ),
    ],
    ids=["given", "of the week", "played"],
)
def test_only_a_leader_sees_it_and_only_for_the_groups_collections(lea, sam, family, follow):
    teacher, colleague = account("teacher"), account("colleague")
    group, both = group_of(teacher, lea, sam), [family, Family.objects.last()]
    follow(group_of(teacher, sam), family.collection)  # a class that Léa is not in
    follow(group_of(colleague), family.collection)
    assert not knowledge_seen_by(teacher, lea, both)
    follow(group, family.collection)
    assert list(knowledge_seen_by(teacher, lea, both)) == [family]
    assert list(knowledge_seen_by(lea, lea, both)) == both
    for viewer in (sam, colleague, AnonymousUser(), account("root", is_superuser=True)):
        assert not knowledge_seen_by(viewer, lea, both)
    group.memberships.create(person=colleague, leads=True)
    assert not knowledge_seen_by(teacher, colleague, both)
    group.memberships.filter(person=lea).delete()
    assert not knowledge_seen_by(teacher, lea, both)
