import pytest

from games.decks.faces import CardFace, FamilyFace, faces_in
from games.decks.models import Card
from games.learning.judging import ANSWER_LENGTH, UnreadableError, Verdict, judge
from games.learning.questions import question_on
from tests.socartes.lessons import lesson

pytestmark = pytest.mark.django_db


def asked(*names, language="fr"):
    """The question on the first."""
    cards = tuple(CardFace(name, f"clue {n}") for n, name in enumerate(names))
    return question_on(cards[0], FamilyFace("F", "red", "⭐", cards, language=language))


@pytest.mark.parametrize(
    ("name", "given", "language"),
    [
        ("le lion", "LION", "fr"),
        ("le lion", "un  lion", "fr"),
        ("le lion", "lelion", "fr"),
        ("lion", "Le lion.", "fr"),
        ("l’éléphant", "elephant", "fr"),
        ("l’éléphant", "l' éléphant", "fr"),
        ("le cœur", "coeur", "fr"),
        ("l’arc-en-ciel", "arc en ciel", "fr"),
        ("aujourd’hui", "aujourd hui", "fr"),
        ("52 av. J.-C.", "52 av jc", "fr"),
        ("Le Havre", "le havre", "fr"),
        ("1\u202f000", "1000", "fr"),
        ("1,000", "1000", "en"),
        ("0,5", "0.5", "fr"),
        ("56", "5 6", "fr"),
        ("56", "５６", "fr"),
        ("−3", "-3", "fr"),
        ("2 × 3", "2x3", "fr"),
        ("¾", "3 / 4", "fr"),
        ("1½", "1 1/2", "fr"),
        ("10²", "10^2", "fr"),
        ("m²", "m2", "fr"),
        ("a cat", "cat", "en"),
        ("to go", "go", "en"),
        ("was/were", "was, were", "en"),
        ("die Straße", "strasse", "de"),
        ("¿Qué tal?", "que tal", "es"),
        ("άλφα", "αλφα", "el"),
    ],
)
def test_what_is_forgiven_is_respelt(name, given, language):
    verdict = judge(asked(name, "other", "another", language=language), given)
    assert (verdict.right, verdict.respelt) == (True, True)


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("56", "54"),
        ("56", "560"),
        ("56", "5,6"),
        ("56", "-56"),
        ("1/2", "12"),
        ("1 1/2", "11/2"),
        ("1½", "11/2"),
        ("10²", "102"),
        ("1,000", "1000"),
        ("25 %", "25"),
        ("Louis XIV", "Louis XVI"),
        ("le lion", "le lyon"),
        ("le lion", "le"),
        ("le lion", "lions"),
        ("a mangé", "mangé"),
        ("mangé", "a mangé"),
        ("a-b", "ab"),
        ("m/s", "ms"),
        ("il pleut", "pleut"),
        ("+", "-"),
        ("?", "!"),
        ("мой", "мои"),
        ("かぎ", "かき"),
        ("56", "=56"),
    ],
)
def test_what_is_not_forgiven(name, given):
    assert judge(asked(name, "other", "another"), given) == Verdict(given, right=False)


def test_the_very_name_is_not_respelt():
    assert judge(asked("l’âne", "x"), " l'a\u0302ne ") == Verdict("l'âne", right=True)


def test_an_english_article_is_forgiven_in_a_french_deck_of_english_nouns():
    assert judge(asked("a cat", "a dog", "an owl"), "cat").right


@pytest.mark.parametrize(
    ("names", "given", "right"),
    [
        (("ou", "où"), "où", False),
        (("ou", "où"), "Où", False),
        (("où", "ou"), "OU", False),
        (("où", "ou"), "OÙ", True),
        (("la pêche", "le péché"), "péché", False),
        (("la pêche", "le péché"), "peche", True),
        (("la tour", "le tour"), "Le tour", False),
        (("la tour", "le tour"), "tour", True),
        (("A", "a"), "a", False),
        (("put", "put"), "PUT", True),
    ],
)
def test_another_cards_name_is_never_forgiven(names, given, right):
    assert judge(asked(*names), given).right is right


def test_nor_is_that_of_a_card_which_the_table_did_not_draw():
    collection = lesson(3, 3, language="fr")
    Card.objects.filter(name="A1").update(name="ou", clue="ou bien")
    family = faces_in(collection)[0]
    question = question_on(family.cards[0], family)
    assert judge(question, "où").right
    Card.objects.filter(name="B2").update(name="où")
    assert not judge(question, "où").right


@pytest.mark.parametrize(
    ("name", "given", "right"),
    [
        ("je suis", "suis", True),
        ("j’ai", "Ai", True),
        ("je suis", "tu suis", False),
        ("je suis", "es", False),
        ("je suis", "je", False),
        ("je mange", "mange", False),  # the imperative's card
    ],
)
def test_a_subject_that_the_clue_gives_need_not_be_typed(name, given, right):
    cards = (CardFace(name, "la forme avec « je »"), CardFace("mange", "un ordre"))
    question = question_on(cards[0], FamilyFace("F", "red", "⭐", cards, language="fr"))
    assert judge(question, given) == Verdict(given, right, respelt=right)


def test_either_card_that_a_clue_fits_is_right():
    cards = (CardFace("2 × 6", "12"), CardFace("3 × 4", "12"), CardFace("3 × 5", "15"))
    question = question_on(cards[0], FamilyFace("F", "red", "⭐", cards))
    assert [judge(question, card.name).right for card in cards] == [True, True, False]


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ("", "Give an answer"),
        (" \u200b\x00\n", "Give an answer"),
        (None, "Give an answer"),
        (["56"], "Give an answer"),
        ("5" * (ANSWER_LENGTH + 1), "too long"),
        ("<b>56</b>", "no < or >"),
    ],
)
def test_what_is_no_answer_is_not_judged(given, reason):
    with pytest.raises(UnreadableError, match=reason):
        judge(asked("56", "54"), given)


def test_a_lesson_on_tags_can_be_answered():
    question = asked("<p>", "<b>")
    assert judge(question, "<p>").right
    assert not judge(question, "<b>").right
