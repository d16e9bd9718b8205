from dataclasses import replace

import pytest
from django.urls import reverse

from games.decks.actions.copies import copy_deck
from games.decks.faces import face_of
from games.decks.models import Family
from games.stats.models import Credit
from tests.stats.results import BOT, account, counted


@pytest.mark.usefixtures("shelf")
def test_a_family_of_ten_is_whole_in_the_album_and_a_keepsake_is_what_was_drawn(client):
    ada = account("ada")
    family = Family.objects.filter(collection__key="times-tables-fr").first()
    face = face_of(family)
    table = counted(ada, BOT, deck=copy_deck([replace(face, cards=face.cards[2:8])]))
    Credit.objects.filter(table=table, seat=0).update(families=[family.key])
    client.force_login(ada)

    def shown(collection):
        page = client.get(reverse("album", args=[ada.handle]), {"collection": collection}).text
        return [card for card in face.cards if f">{card.clue}<" in page]

    assert shown(family.collection_id) == list(face.cards)
    assert len(face.cards) == 10
    family.delete()
    assert shown("keepsakes") == list(face.cards[2:8])
