"""Photos dropped on a page go to the cards of their names."""

import pytest
from django.contrib.admin.models import LogEntry

from games.decks.files.images import NamedCard, match_files
from games.decks.models import Card
from games.decks.pictures import stage_picture, stored_file
from tests.decks.helpers import imported, long_rows, photo, send, text_of
from tests.decks.test_admin import FAMILIES

MATCH, GIVE = f"{FAMILIES}pictures/match/", f"{FAMILIES}pictures/give/"
CARDS = [
    NamedCard(f"{family}/{name}", name, family=family)
    for family, names in {
        "Mots": [
            "le lion",
            "l’Éléphant",
            "le cerf-volant",
            "pêche",
            "péché",
            "Louis XIV",
            "St. Paul",
        ],
        "Sens": ["la tour", "le tour", "le lac", "lac"],
        "Nombres": ["1", "1/2", "7 × 8", "-52"],
        "Les chats": ["1"],
    }.items()
    for name in names
]


@pytest.mark.parametrize(
    ("path", "found"),
    [
        ("LION.JPG", ["Mots/le lion"]),
        ("Le lion.png", ["Mots/le lion"]),
        ("photos/un_lion.heic", ["Mots/le lion"]),
        ("l'éléphant.jpg", ["Mots/l’Éléphant"]),
        ("elephant.jpg", ["Mots/l’Éléphant"]),
        ("cerf_volant.jpg", ["Mots/le cerf-volant"]),
        ("louis-xiv.webp", ["Mots/Louis XIV"]),
        ("St. Paul.jpg", ["Mots/St. Paul"]),
        ("pe\u0302che.jpg", ["Mots/pêche"]),  # as a Mac writes it
        ("peche.jpg", ["Mots/pêche", "Mots/péché"]),
        ("tour.jpg", ["Sens/la tour", "Sens/le tour"]),
        ("lac.jpg", ["Sens/lac"]),
        ("1.jpg", ["Nombres/1", "Les chats/1"]),
        ("photos/chats/1.jpg", ["Les chats/1"]),
        ("1-2.png", ["Nombres/1/2"]),
        *[(path, []) for path in ("7 + 8.png", "52.png", "Louis XV.jpg", "IMG_2041.jpg", "")],
    ],
)
def test_a_file_finds_the_cards_of_its_name(path, found):
    [(cards, rivalled)] = match_files([path], CARDS)
    assert ([card.key for card in cards], rivalled) == (found, False)


def matched(client, query, *files, **fields):
    answer = client.post(MATCH + query, {"files": files, **fields}).json()["files"]
    return [([card["key"] for card in each["cards"]], each["problem"]) for each in answer]


def test_each_doubt_is_named_with_the_cards_to_choose_from(editor):
    names = ["put", "put", "cut", "go", *["be"] * 13]
    typed = {"keys": range(len(names)), "names": names, "clues": range(len(names))}
    files = ("go.jpg", "put.jpg", "cut.jpg", "Cut.png", "100%.jpg", "be.jpg")
    assert matched(editor, "", *files, **typed) == [
        (["3"], ""),
        (["0", "1"], "Several cards have the name of « put.jpg ». Choose:"),
        (["2"], "« cut.jpg » is not the only file for its card. To take this one:"),
        (["2"], "« Cut.png » is not the only file for its card. To take this one:"),
        ([], "No card has the name of « 100%.jpg ». Rename it, or choose its card yourself."),
        ([], "Many cards have the name of « be.jpg ». Choose its card yourself."),
    ]
    assert editor.post(MATCH, {"names": "put"}).status_code == 400


def test_a_preview_and_a_collection_answer_their_editor_alone(editor, rival):
    query = f"?job={send(editor, text_of(long_rows())).split('/')[-2]}"
    assert matched(editor, query, "okapi.jpg") == [(["2.3"], "")]
    assert rival.post(MATCH + query, {"files": "okapi.jpg"}).status_code == 404
    query, okapi = f"?collection={imported(editor).pk}", Card.objects.get(name="l’okapi")
    assert matched(editor, query, "okapi.jpg") == [([okapi.key], "")]
    assert list(rival.post(MATCH + query, {"files": "okapi.jpg"}).json()) == ["error"]


def test_a_picture_is_saved_on_a_card_of_ones_own(editor, rival):
    imported(editor)
    okapi, picture = Card.objects.filter(name="l’okapi"), stage_picture(photo(), ".jpg", 1)

    def give(client, picture):
        error = client.post(GIVE, {"card": okapi.get().key, "picture": picture}).json().get("error")
        return error, okapi.get().picture

    assert give(editor, picture) == (None, picture)
    assert stored_file(picture).exists()
    assert LogEntry.objects.latest("pk").object_repr == "Zoo"
    assert give(rival, "🦒") == (
        "This card was deleted in the meantime. Load the page again.",
        picture,
    )
    for wrong in ("../secret-key", "https://example.org/okapi.jpg"):
        assert give(editor, wrong) == ("This picture cannot be found. Choose it again.", picture)
    assert give(editor, "") == (None, "")
