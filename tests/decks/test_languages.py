"""A collection's language, above all one that the site lacks."""

import io
import json
from zipfile import ZipFile

import pytest
from django.utils import translation
from openpyxl import load_workbook

from games.decks.faces import faces_in
from games.decks.files.formats.writing import to_csv
from games.decks.files.previews import language_of
from games.decks.models import Collection
from tests.decks.helpers import confirm, long_rows, read, send, text_of
from tests.decks.test_admin import COLLECTIONS, FRENCH

WORDS = {
    "de": {"Größen": ["die Straße", "der Bär", "das Öl"], "Verben": ["gehen", "ging", "gegangen"]},
    "fa": {"فعل‌ها": ["می‌روم", "رفتم", "خواهم رفت"], "رنگ": ["سبز", "آبی", "زرد"]},
    "ja": {"動物": ["猫", "犬", "鳥"], "色": ["赤", "青", "白"]},
}


def made_in(client, language, **answers):
    url = send(client, text_of(long_rows(WORDS[language])))
    return confirm(client, url, language=language, **answers)


def cards_of(collection):
    return [(f.name, f.emblem, [c.name for c in f.cards]) for f in faces_in(collection)]


@pytest.mark.parametrize(("language", "kind"), [("de", "csv"), ("fa", "xlsx"), ("ja", "zip")])
def test_an_export_comes_back_whole_with_its_language(leader, language, kind):
    mine = made_in(leader, language)
    Collection.objects.update(credit="Mme Durand")
    file = leader.get(f"{COLLECTIONS}{mine.pk}/export.{kind}")
    assert file["Content-Language"] == language
    url = send(leader, file.content, f"deck.{kind}")
    offered = leader.get(url).context["naming"]["language"].value()
    again = confirm(leader, url, language=offered)
    assert (again.language, again.credit, cards_of(again)) == (
        language,
        "Mme Durand",
        cards_of(mine),
    )
    assert [names for *_, names in cards_of(again)] == list(WORDS[language].values())


@pytest.mark.parametrize("reader", ["fr", "en"])
def test_every_bundled_collection_comes_back_in_its_language_whoever_imports_it(shelf, reader):
    languages, again = {}, {}
    for one in Collection.objects.all():
        with translation.override(reader):
            again[one.name] = language_of(read(to_csv(faces_in(one), one.language)))
        languages[one.name] = one.language
    assert len(again) == 16
    assert again == languages


def test_a_workbook_says_its_language_and_has_its_readers_headers(leader):
    file = leader.get(f"{COLLECTIONS}{made_in(leader, 'de').pk}/export.xlsx", headers=FRENCH)
    book = load_workbook(io.BytesIO(file.content))
    headers, first = list(book.active.values)[:2]
    assert (book.properties.language, first[-1]) == ("de", "de")
    assert (headers[0], headers[-1]) == ("famille", "langue")


def test_a_leaders_download_has_its_language_and_its_groups(leader):
    made_in(leader, "de", groups=leader.group.id)
    with ZipFile(io.BytesIO(b"".join(leader.get("/account/data/")))) as archive:
        [collection] = json.loads(archive.read("collections.json"))
    assert (collection["language"], collection["groups"]) == ("de", ["Durand’s class"])
