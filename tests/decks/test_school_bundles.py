"""What can be computed in the collections for school. docs/decks.md covers the rest."""

import re
from fractions import Fraction
from itertools import pairwise

import pytest
from babel import Locale

from games.decks.faces import faces_in
from games.decks.models import Collection
from games.decks.words import name_key, without_article
from games.rules.families import FAMILY_COUNTS
from tests.bundled import SCHOOL_BUNDLES

BY_KEY = {bundle.key: bundle for bundle in SCHOOL_BUNDLES}
DENOMINATORS = {
    2: ("demis", "halves"),
    3: ("tiers", "thirds"),
    4: ("quarts", "quarters"),
    5: ("cinquièmes", "fifths"),
    6: ("sixièmes", "sixths"),
    8: ("huitièmes", "eighths"),
    9: ("neuvièmes", "ninths"),
    10: ("dixièmes", "tenths"),
    12: ("douzièmes", "twelfths"),
    15: ("quinzièmes", "fifteenths"),
    20: ("vingtièmes", "twentieths"),
    30: ("trentièmes", "thirtieths"),
    100: ("centièmes", "hundredths"),
}
in_both_languages = pytest.mark.parametrize("language", ["fr", "en"])


def families(key):
    return BY_KEY[key].read().families


def test_each_loads_whole_and_its_clues_tell_its_cards_apart(shelf):
    for bundle in SCHOOL_BUNDLES:
        deck, faces = bundle.read(), faces_in(Collection.objects.get(key=bundle.key))
        assert deck.problems == []
        assert [len(face.cards) for face in faces] == [family.size for family in deck.families]
        assert len({face.emblem for face in faces}) == len(faces) >= FAMILY_COUNTS[0]
        for face in faces:
            assert not face.draft_reason
            assert len({card.clue for card in face.cards} - {""}) == len(face.cards)


@pytest.mark.parametrize(("language", "last"), [("fr", 10), ("en", 12)])
def test_the_times_tables_are_right_and_whole(language, last):
    tables = families(f"times-tables-{language}")
    assert [int(re.search(r"\d+", table.name)[0]) for table in tables] == [*range(2, last + 1)]
    for number, table in enumerate(tables, 2):
        facts = [(f"{number} × {by}", str(number * by)) for by in range(1, last + 1)]
        assert [(card.clue, card.name) for card in table.cards] == facts


def value_of(name):
    number = Fraction(name.replace(",", ".").removesuffix("%").strip())
    return number / 100 if name.endswith("%") else number


@in_both_languages
def test_a_familys_fractions_are_equal_and_written_as_their_clues_say(language):
    fractions = families(f"fractions-{language}")
    values = ["1/2", "1/4", "3/4", "1/3", "2/3", "1/5", "2/5", "1/10", "1", "3/2"]
    for family, value in zip(fractions, values, strict=True):
        assert {value_of(card.name) for card in family.cards} == {Fraction(value)}
        for card in family.cards:
            if "/" in card.name:
                words = DENOMINATORS[int(card.name.partition("/")[2])]
            elif "%" in card.name:
                words = ("pourcentage", "percentage")
            else:
                words = ("décimal", "decimal")
            assert card.clue.split()[-1] == words[language == "en"]


def test_a_conjugated_verb_has_its_clues_pronoun_and_that_persons_ending():
    endings = ["(e|s|x|ai)", "(s|x)", "(e|t|d|a)", "(ons|sommes)", "(ez|tes)", "(ent|ont)"]
    for verb in families("present-tense-fr"):
        for card, ending in zip(verb.cards, endings, strict=True):
            pronoun = card.clue.split()[-2]
            assert re.fullmatch(rf"{pronoun} \w*{ending}", card.name.replace("j’", "je "))


def test_an_irregular_verb_starts_with_its_infinitive_and_may_repeat_it():
    verbs = {f.name: [card.name for card in f.cards] for f in families("irregular-verbs-en")}
    assert all(name == f"To {forms[0]}" and len(forms) == 3 for name, forms in verbs.items())
    assert verbs["To put"] == ["put", "put", "put"]


@in_both_languages
def test_a_flag_is_its_countrys(language):
    countries = Locale(language).territories
    for card in BY_KEY[f"countries-{language}"].read().cards:
        code = "".join(chr(ord(letter) - ord("🇦") + ord("A")) for letter in card.picture)
        assert name_key(without_article(card.name)) == name_key(countries[code])


def years_of(key):
    return [[re.findall(r"\d{3,4}", card.clue) for card in f.cards] for f in families(key)]


def test_reigns_come_in_order_with_the_same_years_in_both_languages():
    assert years_of("french-history-fr") == years_of("french-history-en")
    for family in years_of("french-history-fr"):
        years = [int(year) for card in family for year in card]
        assert all(one <= other for one, other in pairwise(years))
