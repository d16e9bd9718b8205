"""Lessons as teachers have them: word lists, quizzes, verbs, and tables of any size."""

import io
import json
from dataclasses import replace
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.decks.files.reading import read_deck
from games.decks.library import guess_language, suggest
from games.decks.limits import DeckFileError
from games.decks.models import Collection
from tests.decks.helpers import as_bytes, names, opened, photo, read, text_of, zip_of

SAMPLES = Path(__file__).parent / "samples"
ANIMALS = ["cat", "dog", "cow", "pig", "hen", "duck"]
FRUIT = ["apple", "pear", "plum", "fig", "peach", "lemon"]
FRUITS = ["pomme", "poire", "prune", "figue", "pêche", "citron"]
FERME = ["vache", "poule", "cochon", "âne", "oie", "chèvre"]


def sample(name):
    return (SAMPLES / name).read_bytes()


def clued(deck):
    return [(card.name, card.clue) for card in deck.cards]


def messages(deck):
    return [problem.message for problem in deck.problems]


def cut(content, size):
    contents, sheet, layout = opened(content)
    return read_deck(contents, sheet, replace(layout, cut=size))


def table(height, width):
    return text_of(
        [[f"{c}{r}mot" for c in "abcdefghijklm"[:width]] for r in "ABCDEFGHIJKLM"[:height]]
    )


@pytest.fixture
def command(db, folders, tmp_path):
    """Gives the deck's families, and standard error."""

    def run(content, *options):
        (file := tmp_path / "deck").write_bytes(as_bytes(content))
        out, errors = io.StringIO(), io.StringIO()
        call_command("import_deck", file, "--json", *options, stdout=out, stderr=errors)
        families = json.loads(out.getvalue())["families"]
        return {
            f["name"]: [card["name"] for card in f["cards"]] for f in families
        }, errors.getvalue()

    return run


@pytest.mark.parametrize(
    ("file", "cards"),
    [
        ("minsec.xlsx", ["00:15", "00:30", "01:00", "01:30", "02:00", "02:30"]),
        ("durations.xlsx", ["0:15", "0:30", "1:30", "2:00", "24:00", "36:00"]),
        ("ampm.xlsx", ["7:30 AM", "9:30 AM", "12:30 PM", "4:30 PM", "7:30 PM", "9:30 PM"]),
        ("strict.xlsx", ANIMALS),
        ("anki-decks-html.txt", ANIMALS + FRUIT),
        (
            "verbs.csv",
            [
                "go",
                "went",
                "gone",
                "put",
                "put",
                "put",
                "sing",
                "sang",
                "sung",
                "write",
                "wrote",
                "written",
            ],
        ),
    ],
)
def test_a_sample_gives_its_cards_and_no_problem(file, cards):
    deck = read(sample(file))
    assert ([card.name for card in deck.cards], deck.problems) == (cards, [])


@pytest.mark.parametrize(
    ("file", "question"),
    [
        ("quiz.xlsx", "like a quiz"),
        ("anki-seven.txt", "word pairs"),
        ("word-pairs.txt", "word pairs"),
    ],
)
def test_the_command_says_what_a_file_with_no_families_is(command, file, question):
    with pytest.raises(CommandError, match=f"{question}.*--cut"):
        command(sample(file))


def test_a_list_is_cut_in_order(command):
    assert command(sample("word-pairs.txt"), "--cut", "6")[0] == {
        "Family 1": ANIMALS,
        "Family 2": FRUIT,
    }
    assert [family.size for family in cut(sample("anki-seven.txt"), 3).families] == [3, 4]


def test_error_cells_are_left_out_and_their_rows_named():
    deck = read(sample("errors.xlsx"))
    assert clued(deck)[2:4] == [("cow", ""), ("hen", "la poule")]
    assert [(row, message[:9]) for row, message in deck.problems] == [
        (4, "« #REF! »"),
        (5, "« #N/A » "),
    ]
    assert names(read("A,a,b,c\n#REF!,d,e,f\nB,g,#N/A,h,i", "rows")) == {
        "A": [*"abc"],
        "B": [*"ghi"],
    }


@pytest.mark.parametrize("between", ["\n", "\t"])
def test_a_lone_list_says_that_its_first_entry_names_it(between):
    periods = ["Préhistoire", "Antiquité", "Moyen Âge", "Temps modernes", "Époque contemporaine"]
    [message] = messages(read(between.join(periods)))
    assert message.startswith("« Préhistoire » is read as the family’s name.")


def test_a_definition_is_a_clue():
    assert clued(read(sample("definitions.csv")))[1] == ("le losange", "quatre côtés égaux")


@pytest.mark.parametrize("shape", ["", "rows"])
def test_a_column_that_repeats_one_value_is_left_out_and_named(shape):
    deck = read(sample("remarks-column.csv"), shape)
    assert names(deck) == {"Fruits": FRUITS, "Ferme": FERME}
    assert messages(deck) == ["The column « vu » is left out."]


def test_families_may_all_have_the_same_cards():
    members = ["père", "mère", "fils", "fille", "papi", "mamie"]
    families = dict.fromkeys(["Martin", "Durand", "Petit", "Roux"], members)
    assert names(read(text_of([[name, *members] for name in families]))) == families


def test_the_same_problem_is_said_once():
    assert len(read(sample("long-family-name.csv")).problems) == 1
    rows = [["famille", "carte", "couleur"], *(["x" * 70, card, "beige"] for card in FRUITS)]
    assert [row for row, message in read(text_of(rows)).problems] == [2, 2]


def test_the_command_keeps_the_reading_by_six_and_names_the_other(command):
    families, said = command(table(7, 5), "--dry-run")
    assert ([*map(len, families.values())], "--shape rows gives the other" in said) == (
        [6] * 5,
        True,
    )
    families, said = command(table(7, 5), "--dry-run", "--shape", "rows")
    assert ([*map(len, families.values())], said) == ([4] * 7, "")
    with pytest.raises(CommandError, match="either way"):
        command(table(5, 4))


@pytest.mark.parametrize(("height", "width", "sizes"), [(3, 11, [10] * 3), (5, 3, [4] * 3)])
def test_a_table_that_reads_one_way_asks_nothing(command, height, width, sizes):
    families, said = command(table(height, width), "--dry-run")
    assert ([*map(len, families.values())], said) == (sizes, "")


def test_a_family_unlike_its_neighbours_is_a_problem():
    deck = read(text_of([["A", *FRUITS], ["B", *FERME[:5]], ["C", *ANIMALS]]))
    assert deck.problems == [(2, "« B » has 5 cards, where its neighbours have 6.")]


def test_the_command_names_titles_and_takes_any_language(command):
    content = text_of([["Mon jeu"], ["famille", "carte"], *(["A", card] for card in FRUITS)])
    assert "Row 1: « Mon jeu » is taken for a title" in command(content, "--language", "br")[1]
    assert Collection.objects.get(name="deck").language == "br"
    with pytest.raises(CommandError, match="not a language’s code"):
        command(content, "--language", "français")


PAIRS = [
    ("cat", "le chat"),
    ("dog", "le chien, le toutou"),
    ("ice-cream", "la glace"),
    ("hen", "la poule"),
]


@pytest.mark.parametrize("between_cards", ["\n", "\r\n", "\n\n", ";"])
@pytest.mark.parametrize("mark", ["\t", ",", " - ", " = ", " : "])
def test_quizlet_may_separate_in_any_way(mark, between_cards):
    content = "".join(f"{term}{mark}{definition}{between_cards}" for term, definition in PAIRS)
    assert ("word pairs" in opened(content)[2].doubt, clued(cut(content, 4))) == (True, PAIRS)


@pytest.mark.parametrize("mark", ["\t", ",", " - "])
def test_a_definitions_second_line_is_pointed_out(mark):
    lines = [mark.join(pair) for pair in PAIRS]
    [problem] = cut("\n".join([*lines[:2], "très fidèle", *lines[2:]]), 4).problems
    assert (problem.row, "« très fidèle » has no clue" in problem.message) == (3, True)


@pytest.mark.parametrize("mark", [" = ", " : ", " - "])
@pytest.mark.parametrize("order", [1, -1])
def test_a_decimal_comma_does_not_split_a_pair(mark, order):
    pairs = [pair[::order] for pair in [("1/2", "0,5"), ("1/4", "0,25"), ("3/2", "1,5")]]
    assert clued(cut(text_of(pairs, mark), 3)) == pairs


def test_a_comma_after_a_sum_does():
    assert clued(cut("12 : 3,4\n15 - 3,12\n18 : 3,6", 3))[:2] == [("4", "12 : 3"), ("12", "15 - 3")]


def test_a_spreadsheets_quotes_are_not_part_of_a_definition():
    deck = cut('cat,le chat\ndog,"le chien, ""Médor"""\ncow,la vache', 3)
    assert clued(deck)[1] == ("dog", 'le chien, "Médor"')


def test_ankis_powers_and_a_first_note_with_a_hash_are_kept():
    notes = ['"#1"\tpremier', "10<sup>3</sup>\tH<sub>2</sub>O", "2<sup>n+k</sup>\tXIV<sup>e</sup>"]
    deck = cut("\n".join(["#separator:tab", "#html:true", *notes]), 3)
    assert clued(deck) == [("#1", "premier"), ("10³", "H₂O"), ("2^(n+k)", "XIVᵉ")]


@pytest.mark.parametrize("width", [2, 4])
def test_a_first_row_that_may_be_headers_is_pointed_out(width):
    rows = ["Animal Cri Petit Abri", "chien aboie chiot niche", "coq chante poussin poulailler"]
    rows = [row.split()[:width] for row in [*rows, "porc grogne porcelet porcherie"]]

    def problems(rows):
        return messages(cut(text_of(rows), 3) if width == 2 else read(text_of(rows), "rows"))

    assert ["may be headers" in message for message in problems(rows)] == [True]
    assert problems(rows[1:]) == []


@pytest.mark.parametrize("header", ["Term\tDefinition", "Anglais\tFrançais", "Mot\tTraduction"])
def test_a_word_lists_headers_are_no_pair(header):
    assert clued(cut(f"{header}\n{text_of(PAIRS, chr(9))}", 4)) == PAIRS


def test_a_word_list_may_be_numbered():
    rows = [["N°", "Allemand", "Traduit"], *([str(n), *pair] for n, pair in enumerate(PAIRS, 1))]
    assert clued(cut(text_of(rows, ";"), 4)) == PAIRS


def test_ankis_own_columns_and_markup_make_no_cards():
    notes = [
        '"a#1"\tBasic\tEN::A::Pets\t<div>cat</div>[sound:cat.mp3]\t"le<br>""chat"""\tcm1',
        "b\tBasic\tEN::A::Pets\tcats &amp; dogs\t1 &lt; 2\t",
        "c\tCloze\tEN::B::Pets\tA {{c1::dog::pet}} barks\t\t",
    ]
    settings = ["separator:tab", "html:true", "guid column:1", "notetype column:2", "deck column:3"]
    deck = read("\n".join([*(f"#{each}" for each in settings), "#tags column:6", *notes]))
    assert clued(deck) == [("cat", 'le "chat"'), ("cats & dogs", "1 < 2"), ("dog", "A … barks")]
    assert list(names(deck)) == ["A · Pets", "B · Pets"]
    assert deck.left_out == [(6, "The columns « guid », « notetype », « tags » are left out.")]
    with pytest.raises(DeckFileError, match="Notes in Plain Text"):
        read(zip_of({"collection.anki21": "", "media": "{}"}))


def test_an_anki_note_whose_front_is_a_picture_is_named_by_its_back():
    notes = '#separator:tab\n#html:true\n#deck:Zoo\n"<img src=""a.jpg"">"\tokapi'
    [card] = read(zip_of({"notes.txt": notes, "a.jpg": photo()})).cards
    assert (card.name, card.picture[-4:]) == ("okapi", ".jpg")


def test_a_large_anki_deck_can_be_cut():
    content = "#separator:Semicolon\n#deck:Mots\n" + text_of(
        [[f"a{n}", "b"] for n in range(15)], ";"
    )
    assert list(names(cut(content, 5))) == ["Mots 1", "Mots 2", "Mots 3"]


def test_a_quiz_gives_its_right_answers():
    assert clued(cut(sample("quiz.xlsx"), 3))[2] == ("la vache", "cow ?")
    content = "Question;A;B;C;Bonne réponse\n2 + 2;3;4;5;B\n3 + 3;6;7;8;A\n4 + 4;6;7;8;C"
    assert clued(cut(content, 3)) == [("4", "2 + 2"), ("6", "3 + 3"), ("8", "4 + 4")]
    assert "quiz" in opened("cat ?,chat,loup,rat\ndog ?,chien,ours,lion")[2].doubt


VERBS = [
    ["put", "put", "put", "mettre"],
    ["go", "went", "gone", "aller"],
    ["be", "was/were", "been", "être"],
    ["come", "came", "come", "venir"],
]
FORMS = ["Base verbale", "Prétérit", "Participe passé", "Traduction"]


@pytest.mark.parametrize("width", [3, 4])
def test_irregular_verbs_come_in_threes_and_fours(width):
    rows = [row[:width] for row in VERBS]
    headed, bare = read(text_of([FORMS[:width], *rows])), read(text_of(rows), "rows")
    assert names(headed) == names(bare) == {row[0]: row for row in rows}
    assert clued(headed)[:width] == list(zip(rows[0], FORMS, strict=False))
    assert (clued(bare)[1], headed.problems, bare.problems) == (("put", "past simple"), [], [])


@pytest.mark.parametrize("mark", [" - ", " / ", ", ", " "])
def test_verbs_may_be_typed_in_lines(mark):
    deck = read(text_of([row[:3] for row in VERBS], mark))
    assert names(deck) == {row[0]: row[:3] for row in VERBS}


@pytest.mark.parametrize(
    "content",
    [
        "Nom;Prénom;Né le;Sexe\n"
        + text_of([[f"N{n}", f"P{n}", f"{n} mai", "FM"[n % 2]] for n in range(8)], ";"),
        text_of(
            [[f * (n == 0), f"c{f}{n}", f"i{f}{n}", f"t{f}{n}"] for f in "AB" for n in range(6)]
        ),
        "Pays,Capitale,Monnaie,Fleuve\n"
        + text_of([[c + r for c in "abcd"] for r in "abcdefghijklmn"]),
    ],
)
def test_other_tables_of_a_playable_size_are_asked_about(content):
    assert "No column says" in opened(content)[2].doubt


def test_a_conjugation_keeps_forms_that_are_spelt_alike():
    persons = ["Verbe", "je", "tu", "il/elle", "nous", "vous", "ils/elles"]
    chanter = ["chanter", "chante", "chantes", "chante", "chantons", "chantez", "chantent"]
    finir = ["finir", "finis", "finis", "finit", "finissons", "finissez", "finissent"]
    for rows in ([persons, chanter, finir], zip(persons, chanter, finir, strict=True)):
        deck = read(text_of(rows))
        assert names(deck) == {"chanter": chanter[1:], "finir": finir[1:]}
        assert (clued(deck)[2], deck.problems) == (("chante", "il/elle"), [])


TIMES = {f"Table de {n}": [str(n * k) for k in range(1, 11)] for n in range(2, 10)}
LESSONS = {
    "rows": text_of([[name, *cards] for name, cards in TIMES.items()], "\t"),
    "sentences": "\n".join(f"{name} : {', '.join(cards)}" for name, cards in TIMES.items()),
    "sums": "\n\n".join(
        f"Table de {n}\n" + "\n".join(f"{n} × {k} = {n * k}" for k in range(1, 11))
        for n in range(2, 10)
    ),
}


@pytest.mark.parametrize("way", LESSONS)
def test_times_tables_come_in_tens(way):
    deck = read(LESSONS[way])
    assert (names(deck), deck.problems) == (TIMES, [])
    assert deck.cards[3].clue == ("2 × 4" if way == "sums" else "")


@pytest.mark.parametrize(
    ("start", "comma", "end"), [(" : ", ", ", "\n"), ("\n- ", "\n- ", "\n\n"), ("\n", "\n", "\n\n")]
)
def test_plain_lists_have_three_to_twelve_words(start, comma, end):
    lists = {"Trois": FRUITS[:3], "Cinq": FERME[:5], "Douze": ANIMALS + FRUIT}
    deck = read(end.join(f"{name}{start}{comma.join(words)}" for name, words in lists.items()))
    assert (names(deck), deck.problems) == (lists, [])


def test_no_picture_comes_of_another_language_a_verb_or_a_number():
    assert guess_language(["el pie", "la mano", "el pan", "la pie", "la cara"], "fr") == "es"
    assert guess_language(["der Hund", "die Katze", "Lion"], "en") == "de"
    assert not any(suggest("porter", ["porte", "portes", "portons"], "fr"))
    assert not any(suggest("see", ["see", "saw", "seen"], "en"))
    assert not any(suggest("Table de 10", ["10", "20", "30", "100"], "fr"))


def test_a_sheet_of_seven_cards_keeps_its_first_among_sheets_of_other_sizes():
    families = {"Fruits": [*FRUITS, "kiwi"], "Ferme": FERME[:4], "Animals": ANIMALS[:5]}
    files = {f"{name}.csv": "\n".join(cards) for name, cards in families.items()}
    assert names(read(zip_of(files))) == families
