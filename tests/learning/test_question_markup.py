import re

import pytest
from django.template.loader import render_to_string

from games.decks.faces import CardFace, FamilyFace
from games.learning.judging import DONT_KNOW, Verdict
from games.learning.questions import question_on, with_choices


def question(*names):
    cards = tuple(CardFace(name, f"clue {n}", f"text {n}") for n, name in enumerate(names))
    return question_on(cards[0], FamilyFace("Sums", "red", "", cards, language="en"))


def asked(question, **context):
    return render_to_string("learning/_question.html", {"question": question, **context})


def test_the_right_choice_is_written_like_the_others():
    typed = question("owl", "fox", "elk", "bat")
    html = asked(with_choices(typed, [], "seed"))
    buttons = re.findall(r'<button[^>]* name="answer".*?</button>', html)
    assert len(buttons) == 4
    assert len({re.sub("owl|fox|elk|bat", "", button) for button in buttons}) == 1
    assert not re.search("owl|text 0", asked(typed))


@pytest.mark.parametrize(
    ("other", "numeric"),
    [("7", True), ("1\xa0000", True), ("1/2", False), ("0,5", False), ("-3", False), ("X", False)],
)
def test_the_number_pad_is_for_families_that_it_can_type_whole(other, numeric):
    assert ('inputmode="numeric"' in asked(question("56", "63", other))) is numeric


def test_a_refused_answer_is_kept_as_text():
    html = asked(question("owl", "fox"), given='"><b>', error="No.")
    assert 'value="&quot;&gt;&lt;b&gt;"' in html
    assert 'role="alert">No.<' in html


@pytest.mark.parametrize(
    ("verdict", "title", "repeats"),
    [
        (Verdict("owl", True), "That’s right!", False),
        (Verdict("Owl", True, respelt=True), "See how it is spelt", True),
        (Verdict("fox", False), "Not this time.", True),
        (DONT_KNOW, "Let’s find out!", False),
    ],
)
def test_every_verdict_shows_the_card(verdict, title, repeats):
    context = {"question": question("owl", "fox"), "verdict": verdict}
    html = render_to_string("learning/_verdict.html", context)
    assert all(words in html for words in (title, ">owl<", "clue 0", "text 0"))
    assert ("Your answer:" in html) is repeats


def test_an_emblem_that_is_a_card_s_picture_does_not_answer_its_clue():
    cards = (CardFace("lion", "king of beasts", picture="🦁"), CardFace("fox", picture="🦊"))
    family = FamilyFace("Beasts", "red", "🦁", cards)
    assert "<img" not in asked(question_on(cards[0], family))
    by_picture = asked(question_on(cards[1], family))
    assert by_picture.count("<img") == 1
    assert not re.search("fox|1f98a", by_picture)
