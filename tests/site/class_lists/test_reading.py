from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts.names import tidy_name
from games.decks.limits import DeckFileError
from games.site.groups.class_lists.opening import open_class_file, open_pasted
from games.site.groups.class_lists.review import Review
from tests.decks.helpers import ods_of, xlsx_of

FILES = Path(__file__).parent / "files"
CLASS = ["Léa", "Jean-Luc", "Marie Lou"]
THREE = ["Léa", "Hugo", "Inès"]
COLUMN, ORDER = "Which column has the first names?", "Does the first name come first or last?"


def review(given, members=(), **said):
    file = open_pasted(given) if isinstance(given, str) else open_class_file(given)
    return Review(file, said, members)


def names(given, members=(), **said):
    seen = review(given, members, **said)
    assert (seen.question, seen.errors()) == (None, [])
    return seen.names


def answered(given, question, label):
    seen = review(given)
    assert (seen.question.text, seen.lines) == (question, [])
    [value] = [value for value, answer in seen.answers() if answer.label == label]
    return names(given, answer=value)


def sample(name, sent):
    content = (FILES / f"{name}.txt").read_bytes()
    return content if sent == "file" else content.decode()


@pytest.mark.parametrize("sent", ["pasted", "file"])
@pytest.mark.parametrize(
    ("name", "children"),
    [
        *((name, THREE) for name in ("prenom-s", "first_name", "siecle", "from-pdf")),
        *((name, ["Léa", "Hugo"]) for name in ("nom-complet", "starred-headers", "titles")),
        ("particles", ["Léa", "Hugo", "Zoé", "Tom", "Inès"]),
        ("brackets", ["Léa (CE1)", "Léa (CE2)", "Inès", "Anne"]),
    ],
)
def test_official_lists_give_first_names(name, children, sent):
    assert names(sample(name, sent)) == children


@pytest.mark.parametrize("sent", ["pasted", "file"])
@pytest.mark.parametrize(
    ("name", "question", "label", "children"),
    [
        ("two-columns", COLUMN, "Column 2", THREE),
        ("two-columns", COLUMN, "Column 1", ["Roux", "Petit", "Aubry"]),
        ("two-a-line", COLUMN, "Both", ["Léa", "Tom", "Zoé", "Sam", "Lou", "Max"]),
        ("all-capitals", ORDER, "The first name comes last", ["Yanis", "Lea", "Hugo"]),
        ("all-capitals", ORDER, "The first name comes first", ["Aubry", "Roux", "Petit"]),
    ],
)
def test_an_ambiguous_list_is_asked_about(name, question, label, children, sent):
    assert answered(sample(name, sent), question, label) == children


@pytest.mark.parametrize(
    "pasted",
    [
        "Léa\nJean-Luc\nMarie Lou",
        "\ufeff Le\u0301a\xa0\r\n\r\nJean-Luc\r\nMarie  Lou\r\n",
        "Léa, Jean-Luc, Marie Lou",
        "Léa ; Jean-Luc ;\nMarie Lou ;",
        "Léa\tJean-Luc\tMarie Lou\n",
        "1. Léa\n2) Jean-Luc\n3 - Marie Lou",
        "- Léa\n• Jean-Luc\n* Marie Lou",
        '"Léa"\n"Jean-Luc"\n"Marie Lou"',
        "Prénoms\nLéa\nJean-Luc\nMarie Lou",
        "Élèves :\nLéa\nJean-Luc\nMarie Lou",
        "DUPONT Léa\nDE LA TOUR Jean-Luc\nMarie Lou N’DIAYE",
        "DUPONT, Léa\nMARTIN, Jean-Luc\nPETIT, Marie Lou",
        "DUPONT;Léa;01/02/2017;F\nMARTIN;Jean-Luc;03/04/2017;M\nPETIT;Marie Lou;05/06/2017;F",
        "1\tDUPONT\tLéa\t01/02/2017\n2\tMARTIN\tJean-Luc\t03/04/2017\n3\tPETIT\tMarie Lou\t",
        "CM1\nNom;Prénom;Né le\nDupont;Léa;2017\nMartin;Jean-Luc;2017\n;;\nPetit;Marie Lou;2017",
        "Élèves\tNé(e) le\tSexe\nDUPONT Léa\t04/03/2017\tF\nMARTIN Jean-Luc\t\tM\nPETIT Marie Lou",
        "DUPONT Léa\t04/03/2017\tF\tCE2\nMARTIN Jean-Luc\t\tM\tCE2\nPETIT Marie Lou\t\tF\tCE2",
        "Léa\tCE2\nJean-Luc\tCE2\nMarie Lou\tCM1",
        "Léa, Jean-Luc et Marie Lou.",
        'Nom,Prénom\n"Dupont, née Roy",Léa\nMartin,"Jean-Luc"\nPetit,Marie Lou',
        "First name,Last name\nLéa,Dupont\nJean-Luc,Martin\nMarie Lou,Petit",
        "Léa - Jean-Luc - Marie Lou",
        # ONDE, with a parent's columns
        "Nom responsable;Prénom responsable;Nom élève;Nom d'usage élève;Prénom élève;"
        "Libellé classe\n"
        "ROY;Anne;DUPONT;;Léa;CM1\nMARTIN;Paul;MARTIN;;JEAN-LUC;CM1\n"
        "PETIT;Eva;PETIT;;Marie Lou;CM1",
        "Nom;Prénom 2;Prénom 1\nDUPONT;Anne;Léa\nMARTIN;Paul;Jean-Luc\nPETIT;Eva;Marie Lou",
        "NOM;Prénom(s)\nDUPONT;Léa, Anne\nMARTIN;Jean-Luc Paul Éric\nPETIT;Marie Lou",
        "Nom Prénom;Sexe;Régime\nDUPONT Léa;F;Externe\nMARTIN Jean-Luc;M;Externe\n"
        "PETIT Marie Lou;F;",
        # Google Classroom's marks
        "Last Name,First Name,Email Address,Quiz\nDate,,,3 May\nPoints,,,100\n"
        "Dupont,Léa,l@x.fr,9\nMartin,Jean-Luc,j@x.fr,\nPetit,Marie Lou,m@x.fr,7",
        "studentFirstName,studentLastName\nLéa,Dupont\nJean-Luc,Martin\nMarie Lou,Petit",
        'Name,Year\n"Dupont, Léa",4\n"Martin, Jean-Luc",4\n"Petit, Marie Lou",4',
        "École Jules Ferry\nEnseignante : Mme ROY\nN° Nom Prénom Né(e) le Sexe\n"
        "1 DUPONT Léa F 04/03/2017 Paris\n2 MARTIN Jean-Luc Masculin\nPage 1/2\nM. ROY\n"
        "3 PETIT Marie Lou CP",
        "Mlle DUPONT Léa\nM. MARTIN Jean-Luc\nMlle PETIT Marie Lou",
        "Léa DUPONT <lea.dupont@x.fr>\nJean-Luc van der BERG\nMarie Lou Le GALL-ROY",
        "Nom;Prénom\nDupont;Léa\nNom;Prénom\nMartin;Jean-Luc\nRoy;#N/A\nPetit;Marie Lou",
        "Léa (04/03/2017)\nJean-Luc (asthme)\nMarie Lou (PETIT)",
        "DUPONT\nLéa\n04/03/2017\nMARTIN\nJean-Luc\n01/02/2017\nPETIT\nMarie Lou",
        "GARÇON Léa née le 04/03/2017\nMARTIN Jean-Luc né le 01/02/2017\nPETIT Marie Lou",
        "Élèves : Léa, Jean-Luc, Marie Lou",
        "Nom;Prénom\nDUPONT Léa;\nMARTIN Jean-Luc;\nPETIT Marie Lou;",
        "**DUPONT** Léa\n<b>MARTIN Jean-Luc</b>\nPETIT Marie Lou*",
        "Filles\nLéa\nÉlèves\nJean-Luc\nMarie Lou",
    ],
)
def test_a_list_reads_the_same_however_it_was_pasted(pasted):
    assert names(pasted) == CLASS


@pytest.mark.parametrize(
    ("pasted", "question", "label"),
    [
        ("Dupont, Léa\nMartin, Jean-Luc\nPetit, Marie Lou", COLUMN, "Column 2"),
        ("Nom;Appelé\nDupont;Léa\nMartin;Jean-Luc\nPetit;Marie Lou", COLUMN, "Appelé"),
        ("Name\nDupont, Léa\nMartin, Jean-Luc\nPetit, Marie Lou", COLUMN, "Column 2"),
        ("Nom;Prénom\nLéa;DUPONT\nJean-Luc;MARTIN\nMarie Lou;PETIT", COLUMN, "Nom"),
        ("Nom;Prénom;Nom;Prénom\nDUPONT;Léa;MARTIN;Jean-Luc\nPETIT;Marie Lou;;", COLUMN, "Both"),
        ("1 DUPONT Léa 2 MARTIN Jean-Luc\n3 PETIT Marie Lou", COLUMN, "Both"),
        ("DUPONT;LÉA;F\nMARTIN;JEAN-LUC;M\nPETIT;MARIE LOU;F", COLUMN, "Column 2"),
    ],
)
def test_what_could_be_surnames_is_never_taken_unasked(pasted, question, label):
    assert answered(pasted, question, label) == CLASS


def test_two_words_may_be_a_surname_or_not():
    pasted = "Léa Roux\nLéa Da Silva\nHugo Petit"
    assert answered(pasted, ORDER, "The first name comes first") == ["Léa R.", "Léa S.", "Hugo"]
    assert answered("Marie Lou\nJean Paul", ORDER, "There is no surname") == [
        "Marie Lou",
        "Jean Paul",
    ]


def test_a_row_that_capitals_do_not_settle_follows_the_others_and_is_pointed_out():
    lines = review("ROUX Léa\nBen MARTIN\nAUBRY YANIS\nPETIT Hugo").lines
    assert [line.name for line in lines] == ["Léa", "Ben", "Yanis", "Hugo"]
    assert [line.number for line in lines if "Check" in line.remark] == [3]


@pytest.mark.parametrize(
    ("pasted", "children"),
    [
        ("Léa\nLéa", ["Léa", "Léa"]),
        ("DUPONT Léa\nMARTIN Léa\nPETIT Sam", ["Léa D.", "Léa M.", "Sam"]),
        ("MARTIN Léa\nMOREAU Léa", ["Léa Ma.", "Léa Mo."]),
        ("LI Léa\nLO Léa\nd’ARGENT Lea", ["Léa L.", "Léa L.", "Lea A."]),
        ("Léa (Roux)\nLéa (la grande)\nLéa (01/02/2017)", ["Léa R.", "Léa (la grande)", "Léa"]),
        ("ROUX Léa (CE1)\nPETIT Léa (CE1)", ["Léa R.", "Léa P."]),
        ("ROUX Léa (12 mars)\nPETIT Léa (née le 3/5)", ["Léa R.", "Léa P."]),
        ("Léa (May 5)\nLéa (lea@example.org)\nLéa (groupe 2)", ["Léa", "Léa", "Léa (groupe 2)"]),
        ("ROUX Léa\nPETIT Sam\nROUX Léa", ["Léa", "Sam"]),
        ("LÉA\nLÉA B.\nSam T", ["LÉA", "LÉA B.", "Sam T"]),
        (
            "Élève 1\nÉlève 2\nLéa2\n李明\nN’Golo\nBen",
            ["Élève 1", "Élève 2", "Léa2", "李明", "N’Golo", "Ben"],
        ),
    ],
)
def test_only_namesakes_get_an_initial_or_a_bracket_and_never_a_surname(pasted, children):
    assert names(pasted) == children


@pytest.mark.parametrize(
    "pasted",
    [
        "ROUX Léa Externe\nPETIT Hugo Demi-pensionnaire\nAUBRY Inès DP",
        "ROUX Léa mars 2016\nPETIT Hugo March 3, 2016\nAUBRY Inès 3 mai 2016",
        "ROUX/Léa\nPETIT-Hugo\nInès/AUBRY",
        "Nom;Prénom\nRoux;Léa Roux\nPetit;Petit Hugo\nde La Tour;Inès de La Tour",
    ],
)
def test_nothing_clings_to_a_first_name(pasted):
    assert names(pasted) == THREE


def test_a_month_may_be_a_first_name():
    assert names("ROUX Avril 12/03/2016\nPETIT June 3 mai 2016\nMai 2016") == [
        "Avril",
        "June",
        "Mai",
    ]


def test_a_second_word_after_a_whole_name_is_pointed_out():
    lines = review("ROUX Léa\nPETIT Hugo Paris").lines
    assert [line.number for line in lines if "Check" in line.remark] == [2]


def test_those_who_may_be_in_the_group_already_are_not_ticked():
    members = ["Léa M.", "Hugo", "Inès A.", "Zoé (CE1)"]
    pasted = "ROUX Léa\nPETIT Hugo\nAUBRY Inès\nROY Zoé (CE1)\nBLANC Sam"
    assert [(line.name, line.ticked) for line in review(pasted, members).lines] == [
        *[("Léa R.", True), ("Hugo P.", False), ("Inès A.", False), ("Zoé (CE1)", False)],
        ("Sam", True),
    ]


def test_a_first_name_typed_alone_is_a_new_child_with_a_warning():
    [line] = review("Léa", ["Léa"]).lines
    assert (line.ticked, "Already in the group" in line.remark) == (True, True)


def test_what_is_left_out_is_named():
    rows = ["CM1 B", "Nom;Prénom;Né le", "ROUX;Léa;2017", "PETIT;#REF!;2017", "AUBRY;;2017"]
    seen = review("\n".join(rows))
    assert list(seen.left_out())[:3] == [
        "Titles: « CM1 B ».",
        "Columns: « Nom », « Né le ».",
        "2 rows, not ticked below: « PETIT · #REF! · 2017 », « AUBRY · 2017 ».",
    ]
    assert [(line.number, line.remark) for line in seen.lines[1:]] == [
        (4, "A spreadsheet’s error."),
        (5, "No first name."),
    ]


@pytest.mark.parametrize("saved", [xlsx_of, ods_of])
def test_a_workbook_is_read(saved):
    rows = [line.split(";") for line in sample("siecle", "pasted").splitlines()]
    assert names(saved(rows)) == THREE


def test_another_sheet_can_be_chosen():
    def more(book):
        for title, child in (("CM1", "Léa"), ("CM2", "Hugo")):
            sheet = book.create_sheet(title)
            sheet["A1"], sheet["A2"] = "Prénom", child

    content = xlsx_of([["Notice"]], more)
    assert (names(content), names(content, sheet="2")) == (["Léa"], ["Hugo"])
    assert "Other sheets: « Sheet », « CM2 »." in review(content).left_out()


def test_one_class_is_chosen_from_a_schools_list():
    school = "Nom;Prénom;Classe\n" + "PETIT;Léa;CP\n" * 100 + "ROUX;Léa;CM1\nROY;Hugo;CM1"
    assert "Choose a class." in review(school).errors()
    assert names(school, **{"class": "CM1"}) == ["Léa", "Hugo"]


def test_a_wrong_guess_at_the_encoding_can_be_corrected():
    content = "Prénom\nLéa\nHugo\nInès".encode("cp1252")
    assert names(content, encoding="cp1252") == THREE
    assert names(content, encoding="cp1250")[2] == "Inčs"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("12\n--", "no name"),
        ("Nom;Prénom", "no name"),
        (" ", "no name"),
        ("Sam\n" * 2001, "far more cells"),
        (b"Sam\n" * 20_000, "far more cells"),
        (b"%PDF-1.7", "not a spreadsheet"),
    ],
    ids=range(6),
)
def test_a_list_that_will_not_do_says_why(given, cause):
    with pytest.raises(DeckFileError, match=cause):
        review(given)


def test_too_many_names_or_too_long_a_one_are_refused():
    assert "101 names" in review("Sam\n" * 101).errors()[0]
    assert review("Léa\nMaximilien-Alexandre-Léon").errors()[0].startswith("Row 2: “Maxim")


@given(
    st.sampled_from(["", "Nom,Prénom\n", "Élève\n"]),
    st.lists(st.sampled_from([*'aZé ,;\t\n"1.-(\x00\u202e', "Léa", "ROUX", " de ", " et "])),
)
def test_any_text_gives_tidy_names_a_question_or_a_message(header, pieces):
    pasted = header + "".join(pieces)
    try:
        first = review(pasted)
    except DeckFileError:
        return
    for seen in (first, *(review(pasted, answer=value) for value, _answer in first.answers())):
        assert seen.question or seen.lines or seen.errors()
        assert all(name and name == tidy_name(name) for name in seen.names)
