"""A card's words on screen. That they fit is measured in tests/live/browser/test_faces.py."""

import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.utils.html import strip_tags

from games.decks.faces import CardFace, FamilyFace
from games.decks.lettering import STEPS, Fraction, pieces
from games.decks.templatetags.cards import front, row_class, shows_clue, written
from games.decks.words import capitalised


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3/4", [Fraction("", "3", "4")]),
        ("½", [Fraction("", "1", "2")]),
        ("1 1/2 kg", [Fraction("1", "1", "2"), " kg"]),
        ("2¾", [Fraction("2", "3", "4")]),
        ("−25/100.", ["−", Fraction("", "25", "100"), "."]),
        ("1/1 000", [Fraction("", "1", "1\xa0000")]),
        ("1/2 = 2/4", [Fraction("", "1", "2"), " = ", Fraction("", "2", "4")]),
    ],
)
def test_fractions_are_found(text, expected):
    assert pieces(text) == expected


@pytest.mark.parametrize(
    "text",
    ["14/07/1789", "1/2/2024", "14/07", "12/1789", "1914/18", "km/h", "was/were", "1,5/2", "A4/5"],
)
def test_other_slashes_are_left_alone(text):
    assert pieces(text) == [text]


def test_a_stacked_fraction_reads_as_typed_and_markup_stays_text():
    html = written("<b> 1½")
    assert 'class="fraction"' in html
    assert strip_tags(html) == "&lt;b&gt; 1 1/2"
    assert "<b>" not in front(CardFace("<b>", "<b>"), with_clue=True)


@pytest.mark.parametrize("picture", ["", "👑"])
def test_a_card_says_its_whole_name_once(picture):
    html = front(CardFace("Louis XIV", "le Roi-Soleil", picture=picture))
    assert strip_tags(html) == "Louis XIV"
    assert ("<img" in html, " bare" in html) == (bool(picture), not picture)


def test_a_clue_shows_under_a_bare_name_or_to_tell_namesakes_apart():
    def shown(*cards):
        faces = tuple(CardFace(name, clue, picture=picture) for name, clue, picture in cards)
        return [shows_clue(card, FamilyFace("F", "red", "⭐", faces)) for card in faces]

    fact, fox = ("28", "7 × 4", ""), ("fox", "sly", "🦊")
    assert shown(fact, fox) == [True, False]
    assert shown(fact, ("put", "base", "🦊"), ("put", "x" * 99, "")) == [False, True, True]


@pytest.mark.parametrize(("size", "columns"), [(3, 3), (5, 5), (6, 6), (7, 4), (10, 5), (12, 6)])
def test_a_family_is_shown_on_one_line_or_two_even_ones(size, columns):
    assert row_class([CardFace("28")] * size) == f"columns-{columns}"
    assert row_class([CardFace("Charlemagne")] * size) == "columns-3"


def test_a_verbs_four_forms_share_a_line():
    verb = [CardFace("gone", clue="participe passé")]
    assert [row_class(verb * size) for size in (4, 6)] == ["columns-4", "columns-3"]


def test_a_spanish_list_has_capitals_throughout():
    typed = ("el perro", "la vaca", "los gatos", "una flor")
    assert list(map(capitalised, typed)) == ["El perro", "La vaca", "Los gatos", "Una flor"]


def test_a_unit_gains_no_capital():
    assert [capitalised(text) for text in ("m² de sol", "km/h ou mph")] == [
        "m² de sol",
        "km/h ou mph",
    ]


def test_the_style_sheet_has_every_step():
    css = Path(finders.find("css/shared/cards.css")).read_text("utf-8")
    for kind in "whs":
        rules = re.findall(rf"\.{kind}(\d+) {{ --{kind}: ([\d.]+); }}", css)
        assert [(int(step), float(ems)) for step, ems in rules] == [(n, n / 10) for n in STEPS]
