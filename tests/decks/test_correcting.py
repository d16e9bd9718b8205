"""A preview's table: what it shows as understood or left out, and what a person changes there."""

from games.decks.faces import faces_in
from tests.decks.helpers import FAMILIES, confirm, long_rows, names, send, text_of
from tests.decks.test_layouts import ANIMALS, FERME, FRUIT, FRUITS, VERBS, sample, table

SHEET = {"sheet": 0, "shown_sheet": 0}


def seen(editor, url, **answers):
    page = editor.post(url, SHEET | answers, follow=True) if answers else editor.get(url)
    return page.context["seen"]


def saved(collection):
    return {face.name: [card.name for card in face.cards] for face in faces_in(collection)}


def test_each_cell_is_shown_as_what_it_was_taken_for(editor):
    url = send(editor, "Titre\nfamille,carte,indice,note\nA,<b>,#REF!,vu\nA,<b>,,")
    assert [[cell.use for cell in row.cells] for row in seen(editor, url).grid.rows] == [
        ["left-out", "", "", ""],
        ["header"] * 4,
        ["family", "card", "left-out", "left-out"],
        ["left-out", "left-out", "", ""],
    ]
    page = editor.get(url).text
    assert all(
        part in page for part in ("« Titre » is taken", "« note » is left", "<del>&lt;b&gt;")
    )


def test_rows_are_unticked_and_corrected_and_pictures_stay_on_their_cards(editor):
    url = send(editor, text_of(long_rows()))
    seen(editor, url, **{"picture:2.1": "🐯", "picture:2": "🌍"})
    seen(editor, url, **{f"row:{index}": "" for index in (*range(1, 7), 8, 13)})
    seen(editor, url, **{"row:8": "on", "cell:14.1": "le tigre", "cell:99.0": "x", "row:99": ""})
    collection = confirm(editor, url)
    assert saved(collection) == {
        "Pièges": FAMILIES["Pièges"],
        "Zoo": ["le tigre", *FAMILIES["Zoo"][2:]],
    }
    zoo = faces_in(collection)[1]
    assert (zoo.emblem, zoo.cards[0].picture, zoo.cards[1].picture) == ("🌍", "🐯", "🦓")


def test_a_row_that_was_taken_for_a_title_can_be_ticked(editor):
    url = send(editor, text_of([["Seule"], ["A", *FRUITS], ["B", *FERME]]))
    assert list(names(seen(editor, url, **{"row:0": "on"}).deck)) == ["Seule", "A", "B"]


def test_a_wide_tables_columns_are_chosen(editor):
    url = send(editor, sample("remarks-column.csv"))
    answers = {"shape": "rows", "column": range(8), "kept": [0, 1, 2, 7], "family": 1}
    assert names(seen(editor, url, **answers).deck)["pomme"] == ["Fruits", "poire", "vu"]


def test_both_readings_are_shown_whichever_is_chosen(editor):
    url = send(editor, table(7, 5))
    for now, count in ((seen(editor, url), 5), (seen(editor, url, shape="rows"), 7)):
        assert [each.sizes for each in now.readings.values()] == [(6, 6), (4, 4)]
        assert len(now.deck.families) == count


def test_the_preview_takes_verbs_for_verbs(editor):
    verbs = [row[:3] for row in VERBS[1:] + VERBS[:1]] + [
        [verb] * 3 for verb in ("cut", "hit", "let")
    ]
    now = editor.get(send(editor, text_of(verbs)), headers={"Accept-Language": "fr"}).context[
        "seen"
    ]
    assert (len(now.readings), names(now.deck)) == (2, {row[0]: row for row in verbs})
    assert now.collection.language == "en"


def test_pairs_are_cut_into_families_to_be_named(editor):
    url = send(editor, sample("word-pairs.txt"))
    assert [family.size for family in seen(editor, url).deck.families] == [3] * 4
    by_six = {"shape": "long", "card": 0, "clue": 1, "cut": 6}
    first, second = (f"name:{family.place}" for family in seen(editor, url, **by_six).deck.families)
    twice = seen(editor, url, **by_six, **{first: "Animals", second: "animals"}).deck
    assert (twice.families[1].name, len(twice.problems)) == ("animals (2)", 1)
    collection = confirm(editor, url, **by_six, **{second: "Fruit"})
    assert saved(collection) == {"Animals": ANIMALS, "Fruit": FRUIT}


def test_a_quiz_gives_no_cards_until_someone_says(editor):
    url = send(editor, sample("quiz.xlsx"))
    page = editor.get(url).text
    assert ("looks like a quiz" in page, 'name="confirm"' in page) == (True, False)
    collection = confirm(editor, url, shape="long", card=7, clue=1, headed="on", cut=3)
    assert saved(collection) == {"Family": ["le chat", "le chien", "la vache"]}


def test_a_long_table_is_shown_a_page_at_a_time(editor):
    url = send(editor, text_of(long_rows({f"F{n}": "abcdef" for n in range(10)})))
    assert [row.number for row in seen(editor, url, page=7).grid.rows] == [*range(51, 62)]


def test_the_cards_may_be_in_any_language(editor):
    url = send(editor, text_of(long_rows({"Cuerpo": ["el pie", "la pie", "el ojo", "le lion"]})))
    now = seen(editor, url)
    assert (now.collection.language, any(card.picture for card in now.deck.cards)) == ("es", False)
    assert confirm(editor, url, language="oc").language == "oc"


def test_corrections_do_not_add_up_without_end(editor, monkeypatch):
    monkeypatch.setattr("games.decks.actions.jobs.MAX_ANSWERS_LENGTH", 2000)
    url = send(editor, text_of(long_rows()))
    seen(editor, url, **{"cell:1.1": "le maïs"})
    page = editor.post(url, SHEET | {"cell:2.1": "x" * 2000, "confirm": ""}, follow=True)
    assert "too many corrections" in page.text
    assert [card.name for card in page.context["seen"].deck.cards[:2]] == ["le maïs", "Fève"]


def pictures(deck):
    return {card.name: card.picture for card in deck.cards if card.picture == "🐯"}


def test_pictures_stay_on_their_cards_when_a_column_or_the_headers_are_unticked(editor):
    url = send(editor, text_of([["A", *FRUITS], ["B", *FERME]]))
    wide = {"shape": "rows", "column": range(7), "kept": range(7), "family": 0}
    seen(editor, url, **wide, **{"picture:1.2": "🐯"})
    for change in ({"kept": [0, 2, 3, 4, 5, 6]}, {"headed": "on"}, {"name_is_card": "on"}, {}):
        assert pictures(seen(editor, url, **wide | change).deck) == {"cochon": "🐯"}


def test_pictures_stay_on_their_cards_when_a_clue_tells_two_apart(editor):
    url = send(editor, "famille,carte,forme\nA,qz,1\nA,qz,2\nA,qx,3\nA,qy,4")
    long = {"shape": "long", "family": 0, "card": 1, "headed": "on"}
    assert pictures(seen(editor, url, **long, **{"picture:0.1": "🐯"}).deck) == {"qx": "🐯"}
    assert pictures(seen(editor, url, **long, clue=2).deck) == {"qx": "🐯"}
