from dataclasses import replace

import pytest

from games.decks.actions import copy_deck, load_bundled_collections
from games.decks.faces import copied_families, face_of
from games.decks.models import Card, Collection, Family
from games.decks.pictures import picture_url

pytestmark = pytest.mark.usefixtures("decks")


@pytest.mark.parametrize("language", ["fr", "en"])
def test_a_collection_has_ten_whole_families_several_with_companions(language):
    faces = [face_of(f) for f in Family.objects.filter(collection__language=language).complete()]
    assert len(faces) == len({face.colour for face in faces}) == 10
    assert len({face.emblem for face in faces}) == 10
    assert sum(bool(face.companions) for face in faces) >= 3
    assert all(card.name and card.clue and card.text for face in faces for card in face.cards)


def test_every_picture_and_emblem_is_served(client):
    pictures = {*Card.objects.values_list("picture"), *Family.objects.values_list("emblem")}
    for (picture,) in pictures:
        response = client.get(picture_url(picture))
        assert (response["Content-Type"], b"<svg" in response.content) == ("image/svg+xml", True)
        assert "sandbox" in response["Content-Security-Policy"]


def test_loading_again_undoes_neither_an_edit_nor_a_deletion():
    Card.objects.filter(name="Jupiter").update(clue="changed")
    Collection.objects.get(language="en").delete()
    load_bundled_collections()
    assert list(Card.objects.filter(name="Jupiter").values_list("clue")) == [("changed",)]


def test_a_family_that_lacks_a_card_cannot_be_dealt():
    Card.objects.filter(name="Jupiter").delete()
    assert Family.objects.complete().count() == 18


def test_a_private_collection_is_its_owners_alone(lea, sam):
    Collection.objects.filter(language="fr").update(public=False, owner=lea)
    assert [Family.objects.visible_to(person).count() for person in (lea, sam)] == [20, 10]


def test_a_copy_keeps_everything_but_tells_two_families_of_a_colour_apart():
    faces = [face_of(family) for family in Family.objects.filter(colour="violet")]
    first, second = copied_families(copy_deck(faces).pk)
    assert second.colour != "violet"
    assert [first, replace(second, colour="violet")] == faces


def test_the_admin_shows_collections_families_and_cards(admin_client):
    planets = Family.objects.get(name="Planètes")
    assert "Nature et sciences" in admin_client.get("/admin/decks/collection/").text
    assert "Planètes" in admin_client.get("/admin/decks/family/").text
    assert "la plus grosse" in admin_client.get(f"/admin/decks/family/{planets.pk}/change/").text
    assert admin_client.get("/admin/accounts/user/add/").status_code == 200
