import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from accounts.groups.class_lists import read_names
from accounts.names import tidy_name

CLASS = ["Léa", "Jean-Luc", "Marie Lou"]


@pytest.fixture(autouse=True)
def real_transactions():
    """These need no database."""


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
        "Dupont, Léa\nMartin, Jean-Luc\nPetit, Marie Lou",
        "Léa, Jean-Luc et Marie Lou.",
        'Nom,Prénom\n"Dupont, née Roy",Léa\nMartin,"Jean-Luc"\nPetit,Marie Lou',
        "First name,Last name\nLéa,Dupont\nJean-Luc,Martin\nMarie Lou,Petit",
    ],
)
def test_a_list_reads_the_same_however_it_was_pasted(pasted):
    assert read_names(pasted) == CLASS


def test_two_children_may_have_the_same_name():
    assert read_names("Léa\nLéa") == ["Léa", "Léa"]


def test_only_namesakes_keep_an_initial():
    assert read_names("DUPONT Léa\nMARTIN Léa\nPETIT Sam") == ["Léa D.", "Léa M.", "Sam"]
    assert read_names("MARTIN Léa\nMOREAU Léa") == ["Léa Ma.", "Léa Mo."]


def test_capitals_and_initials_are_not_taken_for_surnames():
    assert read_names("LÉA\nLÉA B.\nSam T") == ["LÉA", "LÉA B.", "Sam T"]


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("12\n--", "no name"),
        ("Nom;Prénom", "no name"),
        ("Sam\n" * 101, "101 names"),
        ("Léa\nMaximilien-Alexandre-Léon", "Maxim"),
    ],
)
def test_a_list_that_will_not_do_says_why(pasted, cause):
    with pytest.raises(ValidationError, match=cause):
        read_names(pasted)


@given(
    st.sampled_from(["", "Nom,Prénom\n", "Élève\n"]),
    st.text(st.sampled_from('aZé ,;\t\n"1.-\x00\u202e')),
)
def test_any_text_gives_tidy_names_or_a_message(header, pasted):
    try:
        names = read_names(header + pasted)
    except ValidationError:
        return
    assert all(name and name == tidy_name(name) for name in names)
