"""Gold stickers, and what a profile says is known."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.decks.models import Collection
from games.learning.progress import record
from games.stats.models import Credit
from tests.learning.logs import answer, learn
from tests.stats.results import BOT, counted, group_of

GOLD = 'class="gold-sticker"'


@pytest.fixture
def nature(decks):
    return Collection.objects.get(key="nature-en")


def cards_of(family):
    return list(family.cards.filter(companion=False))


def pages(client, viewer, person, collection):
    """The profile, the album, and that collection's page in it."""
    client.force_login(viewer) if viewer else client.logout()
    album = reverse("album", args=[person.handle])
    addresses = (
        reverse("profile", args=[person.handle]),
        album,
        f"{album}?collection={collection.pk}",
    )
    return [client.get(address).text for address in addresses]


def test_a_family_is_gold_while_all_its_cards_are_known_even_if_never_laid(client, ada, nature):
    first, second = map(cards_of, nature.families.all()[:2])
    learn(ada, first + second[:2])
    learn(ada, second[2:5], days=1)
    profile, album, chapter = shown = pages(client, ada, ada, nature)
    assert [page.count(GOLD) for page in shown] == [1, 1, 1]
    assert "8 cards known out of" in profile
    assert "3 are being learnt" in profile
    assert "1 family in the album" in album
    assert first[0].name in chapter
    assert "2 cards known out of 6" in chapter
    for page in (profile, chapter):
        assert reverse("revise", args=[nature.pk]) in page

    record(ada.pk, [answer(ada, first[0], "Pluto", days=5)])
    shown = pages(client, ada, ada, nature)
    assert GOLD not in "".join(shown)
    assert "1 needs another look" in shown[0]


def test_answers_change_nothing_of_what_classmates_and_visitors_see(client, ada, bob, cleo, nature):
    nature.groups.add(group_of(cleo, ada, bob))
    laid, learnt = nature.families.all()[:2]
    Credit.objects.filter(table=counted(ada, BOT), seat=0).update(families=[laid.key])

    def seen():
        shown = [page for viewer in (bob, None) for page in pages(client, viewer, ada, nature)]
        return [page[page.index("<main") : page.index("</main")] for page in shown]

    before = seen()
    learn(ada, cards_of(laid) + cards_of(learnt))
    assert seen() == before


def test_a_leader_sees_only_the_groups_collections(client, ada, cleo, nature):
    history = Collection.objects.get(key="history-en")
    nature.groups.add(group_of(cleo, ada))
    learn(ada, cards_of(nature.families.first()) + cards_of(history.families.first()))
    shown = pages(client, cleo, ada, nature)
    assert [page.count(GOLD) for page in shown] == [1, 1, 1]
    assert history.name not in "".join(shown)
    assert reverse("revise", args=[nature.pk]) not in "".join(shown)


def test_the_latest_collection_comes_first_and_more_take_no_more_queries(client, ada, nature):
    counts = set()
    client.force_login(ada)
    for day, collection in enumerate([nature, *Collection.objects.exclude(pk=nature.pk)[:5]]):
        cards = cards_of(collection.families.first())
        record(ada.pk, [answer(ada, card, days=day + n) for card in cards for n in (0, 1)])
        with CaptureQueriesContext(connection) as queries:
            profile, *_ = pages(client, ada, ada, nature)
        counts.add(len(queries))
        assert profile.split('<h3 id="subject-')[1].startswith(f'{collection.pk}"')
    assert len(counts) == 1


def test_a_game_that_the_group_is_not_offered_has_no_tab(client, ada, cleo):
    group = group_of(cleo, ada)
    group.hidden_games = ["soft-poker"]
    group.save()
    counted(ada, BOT, game="soft-poker")
    client.force_login(ada)
    for address in (reverse("profile", args=[ada.handle]), f"/groups/{group.pk}/leaderboard/"):
        assert "soft-poker" not in client.get(address).text
