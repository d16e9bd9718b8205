import pytest

from config.server.statics.serving import StaticFiles
from games.decks.actions.bundles import load_bundled_collections
from games.decks.actions.copies import copy_deck
from games.decks.difficulty import Gauge, Level, pick
from games.decks.faces import copied_families, face_of, faces_in
from games.decks.models import Card, Collection, Family, LoadedBundle
from games.decks.pictures import picture_url
from tests.bundled import PICTURE_BUNDLES
from tests.config.server.helpers import get

pytestmark = pytest.mark.usefixtures("decks")


def faces(key):
    return faces_in(Collection.objects.get(key=key))


@pytest.mark.parametrize("bundle", PICTURE_BUNDLES, ids=lambda bundle: bundle.key)
def test_a_collection_has_ten_whole_families_some_close_and_some_not(bundle):
    families = faces(bundle.key)
    assert bundle.read().problems == []
    assert len(families) == len({f.colour for f in families}) == len({f.emblem for f in families})
    assert (len(families), sum(bool(family.companions) for family in families) >= 3) == (10, True)
    assert all(c.clue and c.text and c.picture for family in families for c in family.cards)
    for level in Level:
        assert Gauge.of([families[place] for place in pick(families, 5, level)]).level == level


@pytest.mark.parametrize("name", ["nature", "little", "history"])
def test_the_two_languages_have_the_same_pictures(name):
    french, english = faces(f"{name}-fr"), faces(f"{name}-en")
    assert [c.picture for f in french for c in f.cards] == [
        c.picture for f in english for c in f.cards
    ]


def test_families_are_close_across_collections_too():
    pairs = Gauge.of(faces("nature-en") + faces("little-en")).pairs
    assert ("Savannah", "Wild animals") in [(one.name, other.name) for one, other in pairs]


def test_every_picture_and_emblem_is_served(shelf):
    site = StaticFiles(None)
    pictures = {*Card.objects.values_list("picture"), *Family.objects.values_list("emblem")}
    for (picture,) in pictures - {("",)}:
        response = get(site, picture_url(picture))
        assert (response.headers["Content-Type"], b"<svg" in response.content) == (
            "image/svg+xml",
            True,
        )
        assert "sandbox" in response.headers["Content-Security-Policy"]


def test_loading_again_undoes_neither_an_edit_nor_a_deletion():
    Card.objects.filter(name="Jupiter").update(clue="changed")
    Collection.objects.get(key="nature-en").delete()
    load_bundled_collections()
    assert list(Card.objects.filter(name="Jupiter").values_list("clue")) == [("changed",)]


@pytest.mark.parametrize(("size", "dealt"), [(2, False), (3, True), (12, True), (13, False)])
def test_a_family_of_three_to_twelve_cards_can_be_dealt(size, dealt):
    family = Family.objects.get(key="nature-fr/planetes")
    family.cards.filter(companion=False).delete()
    Card.objects.bulk_create(Card(family=family, name=number) for number in range(size))
    assert Family.objects.complete().count() == 59 + dealt
    assert bool(face_of(family).draft_reason) != dealt


def test_a_private_collection_is_its_owners_alone(lea, sam):
    Collection.objects.filter(language="fr").update(public=False, owner=lea)
    assert [Family.objects.visible_to(person).count() for person in (lea, sam)] == [60, 30]


def test_a_tables_copy_keeps_everything():
    families = faces("nature-fr")
    assert list(copied_families(copy_deck(families).pk)) == families
    assert families[0].key == "nature-fr/planetes"


def test_a_card_has_the_same_key_on_every_site(shelf):
    keys = set(Card.objects.values_list("key", "name"))
    Collection.objects.all().delete()
    LoadedBundle.objects.all().delete()
    load_bundled_collections()
    assert set(Card.objects.values_list("key", "name")) == keys
