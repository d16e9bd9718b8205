"""A text file's encoding: how it is detected, shown and chosen."""

import io
import re

import pytest
from django.core.management import CommandError, call_command

from games.decks.actions.withdrawing import withdraw_photos
from games.decks.files.formats.encodings import CHOICES
from games.decks.models import Card, Collection, Job
from tests.decks.helpers import (
    confirm,
    long_rows,
    names,
    photo,
    read,
    send,
    text_of,
    work,
    xlsx_of,
    zip_of,
)

FRENCH = {
    "Légumes d'été": ["le maïs", "la fève", "le céleri", "le pâtisson", "l'épinard", "à côté"]
}
POLISH = {"Zwierzęta": ["żółw", "słoń", "wąż", "źrebię", "niedźwiedź", "łoś"]}
RUSSIAN = {"Животные": ["кошка", "собака", "лошадь", "корова", "медведь", "ёж"]}
# Too short for chardet, which reads « zčbre ».
MISREAD = "famille;carte;thèmes\nZoo;zèbre;savane\nZoo;okapi;".encode("cp1252")


def saved_as(families, encoding):
    return text_of(long_rows(families), ";", "\r\n").encode(encoding)


def shown(page):
    """The chosen encoding's label, and the cards."""
    field = re.search(r'(?s)<select name="encoding".*?</select>', page.text)[0]
    return re.search("selected>([^<]*)", field)[1], names(page.context["seen"].deck)


def answer(client, url, **changes):
    """Sends the preview's form back as a browser would, with those changes."""
    reading = client.get(url).context["reading"]
    fields = {field.name: field.value() for field in reading if field.value() is not None}
    hidden = {"shown_sheet": fields["sheet"], "shown_encoding": fields["encoding"]}
    return client.post(
        url, fields | hidden | {"name": "Mine", "language": "fr"} | changes, follow=True
    )


@pytest.mark.parametrize(
    ("families", "encoding"),
    [
        *((FRENCH, each) for each in ("cp1252", "mac-roman", "cp850", "utf-16-be", "utf-32")),
        *((POLISH, each) for each in ("cp1250", "iso8859-2", "utf-8")),
        *((RUSSIAN, each) for each in ("cp1251", "koi8-r", "cp866", "utf-16-le")),
    ],
)
def test_an_encoding_is_detected(families, encoding):
    assert names(read(saved_as(families, encoding))) == families


@pytest.mark.parametrize("encoding", CHOICES)
def test_every_choice_can_be_used(encoding):
    assert names(read("family;card\nA;20°".encode(encoding), encoding=encoding)) == {"A": ["20°"]}


def test_an_accent_far_down_a_large_file_counts():
    rows = "".join(f"F{n // 6};card {n};{'x' * 100}\n" for n in range(3000))
    content = f"family;card;clue\n{rows}Fruits;pêche;sucrée\n".encode("cp1252")
    assert read(content).cards[-1].name == "pêche"


def test_only_a_guess_is_in_plain_sight_and_a_workbook_has_no_encoding(editor):
    guessed, sure, workbook = (
        editor.get(send(editor, content), headers={"Accept-Language": "fr"})
        for content in (
            saved_as(RUSSIAN, "cp1251"),
            saved_as(POLISH, "utf-8"),
            xlsx_of(long_rows()),
        )
    )
    assert shown(guessed) == ("Cyrillique (Windows)", RUSSIAN)
    assert shown(sure) == ("Toutes les langues (UTF-8)", POLISH)
    assert guessed.text.index('name="encoding"') < guessed.text.index('<details id="reading"')
    assert sure.text.index('name="encoding"') > sure.text.index('<details id="reading"')
    assert guessed.text.count(">Cyrillique (Windows)<") == 1
    assert "Détecté\xa0: Cyrillique (Windows)." in guessed.text
    assert 'name="encoding"' not in workbook.text


def test_a_chosen_encoding_is_kept_through_other_answers_and_saved(editor):
    url = send(editor, MISREAD)
    assert shown(editor.get(url)) == (
        "Central Europe (Windows)",
        {"Zoo": ["zčbre", "okapi"]},
    )
    answer(editor, url, **{"picture:0.1": "🐴"})
    right = ("Western Europe (Windows)", {"Zoo": ["zèbre", "okapi"]})
    assert shown(answer(editor, url, encoding="cp1252")) == right
    assert shown(answer(editor, url, public="on")) == right
    answer(editor, url, confirm="")
    work()
    family = Collection.objects.get(name="Mine").families.get()
    zebra, okapi = family.cards.all()
    assert (family.themes, zebra.name, okapi.picture) == ("savane", "zèbre", "🐴")


def test_accented_words_are_shown_beside_the_choice(editor):
    url = send(editor, MISREAD)
    assert "In the file: <b>zčbre</b>" in editor.get(url).text
    assert "In the file: <b>zèbre</b>" in answer(editor, url, encoding="cp1252").text


def test_a_chosen_encoding_can_be_taken_back(editor):
    url = send(editor, saved_as(POLISH, "cp1250"))
    assert shown(answer(editor, url, encoding="cp1251"))[1] != POLISH
    assert shown(answer(editor, url, encoding=""))[1] == POLISH


@pytest.mark.parametrize(
    ("saved", "chosen", "label"),
    [("cp1250", "utf-8", "All languages (UTF-8)"), ("utf-16", "cp850", "Western Europe (DOS)")],
)
def test_an_encoding_that_does_not_fit_is_refused_and_loses_nothing(editor, saved, chosen, label):
    url = send(editor, saved_as(POLISH, saved))
    answer(editor, url, **{"picture:0.0": "🐴"})
    page = answer(editor, url, encoding=chosen, confirm="")
    work()
    assert f"autofocus>This file cannot be read as « {label} »." in page.text
    assert (shown(page), Collection.objects.exists()) == ((label, POLISH), False)
    answer(editor, url, encoding="", confirm="")
    work()
    assert Card.objects.get(name="żółw").picture == "🐴"


def test_a_zip_is_decoded_again_with_its_photos_but_not_a_withdrawn_one(editor):
    url = send(editor, zip_of({"a.csv": MISREAD, "zèbre.jpg": photo(), "okapi.jpg": photo("blue")}))
    withdraw_photos(editor.person, {editor.get(url).context["seen"].deck.cards[1].picture})
    assert not (Job.objects.get().folder / "upload").exists()
    cards = confirm(editor, url, encoding="cp1252").families.get().cards.all()
    assert [(c.name, c.picture.endswith(".jpg")) for c in cards] == [
        ("zèbre", True),
        ("okapi", False),
    ]


def test_the_command_names_its_guess_and_takes_an_encoding(db, folders, tmp_path):
    def run(*options):
        out, errors = io.StringIO(), io.StringIO()
        call_command("import_deck", str(file), "--dry-run", *options, stdout=out, stderr=errors)
        return out.getvalue().splitlines()[0], errors.getvalue()

    (file := tmp_path / "zoo.csv").write_bytes(MISREAD)
    note = "Read as cp1250, Central Europe (Windows). If letters look wrong, add --encoding.\n"
    assert run() == ("Zoo: zčbre, okapi", note)
    assert run("--encoding", "cp1252") == ("Zoo: zèbre, okapi", "")
    with pytest.raises(CommandError, match="cannot be read as « All languages"):
        run("--encoding", "utf-8")
