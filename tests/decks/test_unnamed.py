"""The address of a picture that is a question."""

import re
from xml.etree import ElementTree

import pytest

from config.server.statics.serving import StaticFiles
from games.decks.actions.photo_files import delete_unused
from games.decks.pictures import drawing_files, emoji_code, picture_file, picture_url, store_picture
from games.decks.templatetags.pictures import unnamed_picture
from games.decks.unnamed import unnamed_url
from tests.config.server.helpers import get

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("emoji", ["🐼", "☀️", "👩🏽‍❤️‍💋‍👨🏿"])
def test_an_emoji_is_served_ahead_of_django_without_its_code(emoji):
    address = unnamed_url(emoji)
    assert unnamed_picture(emoji) == f'<img class="picture" src="{address}" alt="">'
    assert emoji_code(emoji) not in address
    assert emoji.encode().hex() not in address
    served = get(StaticFiles(None), address, accept_encoding="identity")
    assert served.content == picture_file(emoji).read_bytes()
    assert "immutable" in served.headers["cache-control"]


def test_no_drawing_says_what_it_shows(client):
    for picture, file in drawing_files().items():
        served = client.get(unnamed_url(picture))
        svg = served.content.decode()
        assert picture[:8] not in unnamed_url(picture)
        assert not re.search(rf"\b{file.stem}\b|<!--", svg + str(served.headers))
        assert not "".join(ElementTree.fromstring(svg).itertext()).strip()
        assert set(re.findall(r"url\(#(.*?)\)", svg)) == set(re.findall(r' id="(.*?)"', svg))


def test_a_photo_is_kept_privately_and_goes_when_it_is_withdrawn(client):
    photo = store_picture(b"a photo", ".jpg")
    served, usual = client.get(unnamed_url(photo)), client.get(picture_url(photo))
    assert served.content == b"a photo"
    for header in ("Cache-Control", "Content-Type", "Content-Security-Policy"):
        assert served[header] == usual[header]
    as_a_drawing = unnamed_url(photo).replace(".jpg", ".svg")
    assert get(StaticFiles(None), as_a_drawing).status_code == 404
    delete_unused({photo})
    assert client.get(unnamed_url(photo)).status_code == 404


def test_an_address_that_the_site_did_not_make_shows_nothing(client):
    address = unnamed_url("🐼")
    for other in "0123456789abcdefz".replace(address[-5], ""):
        assert client.get(f"{address[:-5]}{other}.svg").status_code == 404
    assert unnamed_picture("") == unnamed_picture("no picture") == ""
