"""From the admin panel's import page to a collection, and back out as a file."""

import csv
import io
from dataclasses import replace
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db.models import F
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from games.decks.actions import jobs
from games.decks.faces import CardFace, FamilyFace, faces_in
from games.decks.files.formats.writing import WRITERS
from games.decks.models import Card, Collection, Family, Job
from games.decks.words import card_key, tidy
from tests.decks.helpers import (
    FAMILIES,
    confirm,
    imported,
    long_rows,
    names,
    photo,
    read,
    send,
    text_of,
    work,
    zip_of,
)

CELLS = text_of(long_rows())
ZIP = zip_of({"deck.csv": CELLS, "okapi.jpg": photo()})


def cards(collection):
    return {f.name: [card.name for card in f.cards] for f in faces_in(collection)}


def pictures(collection, family):
    return [card.picture for card in collection.families.get(name=family).cards.all()]


def test_a_spanish_list_is_illustrated_by_its_translations(editor):
    words = "Mar;el pez;le poisson\nMar;la ballena;la baleine\nMar;el delfín;le dauphin"
    url = send(editor, f"famille;carte;indice\n{words}")
    assert pictures(confirm(editor, url, language="es"), "Mar") == ["🐟", "🐋", "🐬"]


def test_the_preview_says_that_three_families_make_no_game(editor):
    assert "needs 1 more family" in editor.get(send(editor, CELLS)).text


def test_nothing_is_saved_before_the_preview_is_confirmed(editor, settings):
    url = send(editor, ZIP, "Mon zoo.zip")
    page = editor.get(url).text
    assert all(part in page for part in ("3 families, 18 cards", 'value="Mon zoo"', "/1f992.svg"))
    assert (Collection.objects.count(), settings.MEDIA_ROOT.exists()) == (0, False)
    collection = confirm(editor, url)
    assert (cards(collection), collection.owner, collection.public) == (
        FAMILIES,
        editor.person,
        False,
    )
    giraffe, lions, zebra, okapi, *_ = pictures(collection, "Zoo")
    assert (giraffe, lions, zebra) == ("🦒", "🦁", "🦓")
    assert editor.get(f"/pictures/{okapi}")["Content-Type"] == "image/jpeg"
    assert set(pictures(collection, "Pièges")) == {""}
    faces = faces_in(collection)
    assert len({face.colour for face in faces}) == len({face.emblem for face in faces}) == 3
    assert not list(settings.WORK_ROOT.iterdir())


def test_pasted_cells_are_a_file_like_any_other(editor):
    cells = text_of(long_rows(), "\t", "\r\n")
    url = editor.post("/admin/decks/collection/import/", {"cells": cells}).url
    assert "<progress" in editor.get(url).text
    work()
    assert editor.get(f"{url}?progress")["HX-Refresh"] == "true"
    assert cards(confirm(editor, url)) == FAMILIES


def test_a_suggestion_can_be_changed_or_refused(editor):
    chosen = {"picture:2.0": "", "picture:2.1": "🐯", "picture:2.2": "../x", "picture:2": "🌍"}
    collection = confirm(editor, send(editor, CELLS), **chosen)
    assert pictures(collection, "Zoo")[:3] == ["", "🐯", "🦓"]
    assert collection.families.get(name="Zoo").emblem == "🌍"


def test_the_teacher_says_which_column_is_which(editor):
    url = send(editor, "id,sorte,libellé\n1,A,un\n2,B,deux\n3,A,trois")
    page = editor.get(url).text
    assert ("No column says" in page, 'name="confirm"' in page) == (True, False)
    collection = confirm(editor, url, shape="long", family=1, card=2, headed="on")
    assert cards(collection) == {"A": ["un", "trois"], "B": ["deux"]}


AS_SHOWN = {"sheet": 0, "shown_sheet": 0, "shape": "long", "family": 0, "card": 1, "headed": "on"}


def test_a_file_is_read_again_only_for_another_answer_or_language(editor, reads):
    url = send(editor, CELLS)
    assert "3 families" in editor.post(url, AS_SHOWN, follow=True).text
    assert reads == ["open_deck"]
    assert "18 families" in editor.post(url, AS_SHOWN | {"family": 1, "card": 0}, follow=True).text
    editor.get(url, headers={"Accept-Language": "fr"})
    confirm(editor, url, **AS_SHOWN)
    assert reads == ["open_deck", "read_again", "read_again"]


def test_a_column_or_a_sheet_that_the_file_lacks_is_passed_over(editor):
    url = send(editor, CELLS)
    assert "Say which columns" in editor.post(url, AS_SHOWN | {"card": 2}, follow=True).text
    assert (
        "3 families"
        in editor.post(url, AS_SHOWN | {"sheet": 1, "shown_sheet": 1}, follow=True).text
    )


def test_a_preview_counts_what_it_does_not_show(editor):
    header = ["famille", *(f"autre {n}" for n in range(300)), "carte"]
    page = editor.get(send(editor, text_of([header, *[["A", *"x" * 300, "un"]] * 503]))).text
    for part in ("101 more columns", "And 3 more", '"301" selected'):
        assert part in page
    assert (">autre 198<" in page, "autre 199" in page) == (True, False)


def test_a_square_shows_both_readings(editor):
    url = send(editor, text_of([[f"{r}{c}mot" for c in "abcdefg"] for r in "ABCDEFG"]))
    page = editor.get(url).text
    assert all(line in page for line in ("<b>Abmot</b> Bbmot, Cbmot", "<b>Bamot</b> Bbmot, Bcmot"))
    assert list(cards(confirm(editor, url, shape="rows")))[1] == "Bamot"


def test_importing_again_updates_and_doubles_nothing(editor):
    collection = imported(editor)
    Card.objects.filter(name="la girafe").update(picture="", clue="haute")
    Card.objects.create(family=Family.objects.get(name="Zoo"), name="Gardien", companion=True)
    before = faces_in(collection)
    assert faces_in(imported(editor, into=collection.pk)) == before
    Family.objects.update(archived=True)
    assert faces_in(imported(editor, into=collection.pk)) == []
    Family.objects.update(archived=False)

    changed = {"ZOO": [*FAMILIES["Zoo"][:5], "le tigre"], "Neuve": ["seule"]}
    url = send(editor, text_of(long_rows(changed)), into=collection.pk)
    assert "Not in the file, so removed: Éléphant." in editor.get(url).text
    confirm(editor, url)
    assert list(cards(collection)) == ["Légumes d’été", "Pièges", "ZOO", "Neuve"]
    zoo = faces_in(collection)[2]
    giraffe = CardFace("la girafe", "haute", key=before[2].cards[0].key)
    assert (zoo.cards[0], zoo.cards[5].picture) == (giraffe, "🐅")
    assert (zoo.key, zoo.companions) == (before[2].key, before[2].companions)
    assert (Collection.objects.count(), Card.objects.count()) == (1, 20)


def test_a_family_renamed_in_the_file_is_not_doubled(editor):
    collection = imported(editor)
    imported(editor, CELLS.replace("Zoo", "Savane"), into=collection.pk)
    assert list(cards(collection)) == ["Légumes d’été", "Pièges", "Savane"]


def test_the_same_cards_under_another_name_are_another_family(editor):
    collection = imported(editor)
    imported(editor, text_of(long_rows({"Cirque": FAMILIES["Zoo"]})), into=collection.pk)
    assert list(cards(collection)) == [*FAMILIES, "Cirque"]


def test_sending_a_file_again_offers_to_update_what_it_made(editor):
    first = imported(editor)
    url = send(editor, CELLS, "mine.csv")
    assert "You already have a collection" in editor.get(url).text
    assert "This updates « Mine »" in editor.post(url, {"update": ""}, follow=True).text
    assert confirm(editor, url) == first


def test_a_second_tap_or_a_second_run_saves_once(editor):
    url = send(editor, CELLS)
    confirm(editor, url)
    jobs.run_job(Job.objects.get().id)
    confirm(editor, url)
    assert Collection.objects.count() == 1


def test_a_run_that_was_taken_for_dead_undoes_nothing(editor):
    editor.post(send(editor, CELLS), {"confirm": "", "name": "Mine", "language": "fr"})
    preview = jobs.previews.preview

    def overtaken(*arguments):
        with patch.object(jobs.previews, "preview", preview):
            Job.objects.update(state="waiting")
            work()
        return preview(*arguments)

    with patch.object(jobs.previews, "preview", overtaken):
        work()
    assert (Job.objects.get().state, Collection.objects.count()) == ("done", 1)


def test_a_refused_or_cancelled_import_leaves_nothing(editor, folders):
    url = send(editor, zip_of({"deck.csv": "famille,carte\n" + "a,b\n" * 20_000, "a.jpg": photo()}))
    assert "more than 5,000 cards" in editor.get(url).text
    editor.post(send(editor, ZIP), {"cancel": ""})
    assert (folders(), Collection.objects.count()) == ([], 0)


def test_an_import_that_breaks_halfway_leaves_nothing(editor, folders):
    url = send(editor, ZIP)
    editor.post(url, {"confirm": "", "name": "Mine", "language": "fr"})
    with patch("games.decks.actions.importing._save_cards", side_effect=OSError):
        work()
    assert "nothing was changed" in editor.get(url).text
    assert (folders(), Collection.objects.count(), Family.objects.count()) == ([], 0, 0)


def test_the_worker_checks_again_who_asked(editor):
    editor.post(send(editor, CELLS), {"confirm": "", "name": "Mine", "language": "fr"})
    editor.person.is_staff = False
    editor.person.save()
    work()
    assert (Job.objects.get().state, Collection.objects.count()) == ("failed", 0)


def age(**delay):
    Job.objects.update(touched_at=F("touched_at") - timedelta(**delay))


def test_the_sweep_takes_up_a_dead_job_and_clears_an_old_one(
    editor, folders, django_capture_on_commit_callbacks
):
    send(editor, ZIP)
    Job.objects.update(state="running")
    jobs.sweep_jobs()
    assert Job.objects.get().state == "running"
    age(minutes=3)
    with django_capture_on_commit_callbacks() as sent:
        jobs.sweep_jobs()
    work()
    assert (len(sent), Job.objects.get().state) == (1, "done")
    age(hours=25)
    jobs.sweep_jobs()
    assert (Job.objects.count(), folders()) == (0, [])


def test_a_job_that_keeps_killing_the_server_is_given_up(editor):
    url = send(editor, CELLS)
    Job.objects.update(state="running", attempts=3)
    age(minutes=3)
    jobs.sweep_jobs()
    assert "The server stopped" in editor.get(url).text


def export(client, collection, kind):
    return client.get(f"/admin/decks/collection/{collection.pk}/export.{kind}").content


def looks(collection):
    def keyless(cards):
        return [replace(card, key="") for card in cards]

    return collection.credit, [
        replace(face, key="", cards=keyless(face.cards), companions=keyless(face.companions))
        for face in faces_in(collection)
    ]


@pytest.mark.parametrize("kind", WRITERS)
def test_an_export_imports_back_to_the_same_deck(editor, kind, folders):
    collection = imported(editor, ZIP)
    Card.objects.filter(name="la girafe").update(picture="", name="=1+1", text='"a"; b', clue="'=c")
    Card.objects.filter(name="Fève").update(companion=True, position=9)
    Family.objects.create(
        collection=collection, name="@vide", colour="sky", emblem="⭐", position=9
    )
    collection.credit = '=Les CM1 ; "photos" de Zoé'
    collection.save()
    content, before = export(editor, collection, kind), looks(collection)
    if kind == "zip":  # as on another site
        for path in folders():
            path.unlink()
    assert looks(imported(editor, content)) == before
    assert len(folders()) == 1


def test_french_excel_opens_an_export_and_runs_no_formula(editor):
    collection = imported(editor, "famille,carte\nÉté,=1+1\nÉté,007")
    text = export(editor, collection, "csv").decode()
    assert text.startswith("\ufefffamille;carte;")
    assert list(csv.reader(io.StringIO(text), delimiter=";"))[1][:2] == ["Été", "'=1+1"]
    sheet = load_workbook(io.BytesIO(export(editor, collection, "xlsx"))).active
    assert [(c.value, c.data_type) for c in sheet["B"][1:]] == [("=1+1", "s"), ("007", "s")]


TEXTS = st.text("aÉ=+-@'\";,|\t 1_\\Ã©🙂", min_size=1, max_size=8).map(tidy).filter(bool)


@settings(max_examples=60, suppress_health_check=list(HealthCheck))
@given(
    TEXTS,
    st.lists(TEXTS, min_size=6, max_size=6, unique_by=card_key),
    st.sampled_from(list(WRITERS)),
)
def test_any_text_comes_back_unchanged(family, texts, kind):
    face = FamilyFace(family, "red", "⭐", tuple(CardFace(text, text, text) for text in texts))
    deck = read(WRITERS[kind]([face], "en"))
    assert (names(deck), tuple(card.face for card in deck.cards)) == ({family: texts}, face.cards)


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize("kind", ["xlsx", "csv"])
def test_the_template_imports_with_no_problem(editor, kind, language):
    url = f"/admin/decks/collection/template.{kind}"
    deck = read(editor.get(url, headers={"Accept-Language": language}).content)
    assert (deck.families[0].size, deck.problems) == (6, [])
    assert deck.cards[1].name == {"fr": "la pluie", "en": "the rain"}[language]
