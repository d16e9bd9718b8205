"""The list of a table's files. tests/live/browser/test_prefetch.py tries it in a browser."""

from django.templatetags.static import static

from games.decks.faces import CardFace, FamilyFace
from games.decks.pictures import picture_url
from games.tables.pages.prefetch import table_files

PHOTO = "0" * 32 + ".jpg"
CARDS = (CardFace("the okapi", picture=PHOTO), CardFace("the gnu"))
ZOO = FamilyFace("Zoo", "red", "🐾", CARDS, (CardFace("the keeper", picture="🧢"),))


def test_it_has_every_picture_of_the_families_and_of_later_screens_once():
    files = table_files("socartes", [ZOO, ZOO], ["🦩", "🤖"])
    pictures = [PHOTO, *"🐾🧢🦩🎭🛸💛✨🏆🏅🛋👍"]
    assert {*map(picture_url, pictures), static("css/tournaments/tournaments.css")} <= set(files)
    assert len(set(files)) == len(files)
    assert "" not in files


def test_it_leaves_out_other_games_and_other_pages():
    socartes, poker = table_files("socartes", [ZOO]), table_files("soft-poker", [])
    assert {static("css/socartes.css"), picture_url("🎭")}.isdisjoint(poker)
    others = [
        "css/soft_poker.css",
        "css/tournaments/diplomas.css",
        "js/tournaments/organising.js",
        "js/tables/replay.js",
    ]
    assert {*map(static, others), picture_url("🐙")}.isdisjoint(socartes)
