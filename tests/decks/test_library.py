import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.decks.library import Found, search, suggest, suggest_emblem
from games.decks.library.catalogue import LANGUAGES, entries, themes
from games.decks.library.lexicon import likely_language
from games.decks.pictures import drawing, picture_file


def found(query, language="fr"):
    return [picture for picture, _ in search(query, language)]


@pytest.mark.usefixtures("decks")
def test_every_picture_and_emblem_exists():
    pictures = {entry.picture for entry in entries() if entry.picture}
    pictures |= {theme.emblem for theme in themes()} | set(found(""))
    assert [picture for picture in pictures if not picture_file(picture)] == []


def test_the_vocabulary_uses_only_known_themes():
    assert {key for entry in entries() for key in entry.themes} <= {t.key for t in themes()}


def test_importing_builds_no_index():
    code = "from games.decks.library import catalogue as c; print(c.entries.cache_info().currsize)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "0"


@pytest.mark.parametrize(
    ("language", "name", "picture"),
    [
        ("fr", "la girafe", "🦒"),
        ("fr", "Pommes", "🍎"),
        ("fr", "L’ÉLÉPHANT", "🐘"),
        ("fr", "l'ane", "🫏"),
        ("fr", "zébre", "🦓"),
        ("fr", "des chevaux", "🐎"),
        ("fr", "les oeufs", "🥚"),
        ("fr", "Pommes de terre", "🥔"),
        ("fr", "chauves-souris", "🦇"),
        ("fr", "une étoile filante", "🌠"),
        ("fr", "L'Italie", "🇮🇹"),
        ("en", "The Cherries", "🍒"),
        ("en", "geese", "🪿"),
        ("en", "a police car", "🚓"),
    ],
)
def test_articles_plurals_case_and_accents_are_ignored(language, name, picture):
    assert suggest("", [name], language) == [picture]


@pytest.mark.parametrize(
    "name", ["pomme de pin", "étoile de mer", "pâtés", "mûr", "cage", "giraffe", "le", "", "?"]
)
def test_a_near_miss_gets_nothing(name):
    assert suggest("", [name], "fr") == [""]


@pytest.mark.parametrize(
    ("language", "names"),
    [("fr", "avocat souris mûre Mars orange pêche mais"), ("en", "bat orange mouse turkey crane")],
)
def test_a_homonym_alone_gets_nothing(language, names):
    assert [name for name in names.split() if suggest("", [name], language) != [""]] == []


@pytest.mark.parametrize(
    ("language", "family", "name", "picture"),
    [
        ("fr", "Les fruits", "l'avocat", "🥑"),
        ("fr", "Les métiers", "l'avocat", ""),
        ("fr", "Rongeurs", "la souris", "🐁"),
        ("fr", "Informatique", "la souris", "🖱️"),
        ("fr", "Planètes", "Mars", drawing("mars.svg")),
        ("fr", "Les mois", "Mars", ""),
        ("fr", "Dieux romains", "Mars", ""),
        ("fr", "Couleurs", "orange", "🟠"),
        ("fr", "Agrumes", "orange", "🍊"),
        ("fr", "Le corps", "le cœur", "🫀"),
        ("fr", "Le basket", "le ballon", "🏀"),
        ("fr", "Écrivains", "Corbeau", ""),
        ("en", "Mammals", "bat", "🦇"),
        ("en", "Sports", "bat", "🏏"),
        ("en", "Countries", "Turkey", "🇹🇷"),
        ("en", "Birds", "kiwi", ""),
    ],
)
def test_the_name_of_the_family_settles_a_homonym(language, family, name, picture):
    assert suggest(family, [name], language) == [picture]


def test_the_other_cards_settle_a_homonym():
    assert suggest("A", ["souris", "chat", "chien"], "fr") == ["🐁", "🐈", "🐕"]
    assert suggest("B", ["souris", "écran", "imprimante"], "fr") == ["🖱️", "🖥️", "🖨️"]


def test_a_common_word_among_technical_terms_must_fit_the_topic():
    parts = ["le volant", "le frein", "la bougie", "la roue"]
    assert suggest("La voiture", parts, "fr") == ["", "", "", "🛞"]


def test_two_cards_of_a_family_never_share_a_picture():
    assert suggest("", ["la jument", "le cheval"], "fr") == ["", "🐎"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_known_word_suggests_an_unsuitable_picture(language):
    words = {word.text for entry in entries() for word in entry.words[language]}
    words |= {"doigt d’honneur", "middle finger", "pistolet à eau", "water pistol", "beer mug"}
    suggested = {suggest("", [word], language)[0][:1] for word in words}
    assert suggested.isdisjoint("🖕🔫🔪🗡⚔💣☠💀🩸⚰🪦💩🤮🚬🍺🍷")


def test_an_unknown_language_gets_no_suggestion():
    assert suggest("Tiere", ["Lion", "Zebra"], "de") == ["", ""]


@pytest.mark.parametrize(
    ("family", "pictures", "emblem"),
    [
        ("Les volcans", [], "🌋"),
        ("Animaux de la ferme", ["🐄"], "🚜"),
        ("Fruits de mer", [], "🌊"),
        ("Instruments", ["🎻"], "🎵"),
        ("Instruments", ["🔭"], "🔬"),
        ("Dupont", ["", "💣", "🐢"], "🐢"),
        ("Dupont", [""], ""),
    ],
)
def test_an_emblem_comes_from_the_name_or_else_from_a_card(family, pictures, emblem):
    assert suggest_emblem(family, pictures, "fr") == emblem


@pytest.mark.parametrize("query", ["girafe", "Les Girafes", "gira", "girrafe", "giraffe", "🦒"])
def test_a_search_forgives_and_answers_in_the_language_asked(query):
    assert search(query, "fr")[0] == Found("🦒", "girafe")
    assert search(query, "en")[0] == Found("🦒", "giraffe")


def test_a_search_puts_the_whole_name_first():
    assert (found("pomme")[0], found("pomme de terre")[0]) == ("🍎", "🥔")


def test_a_search_offers_every_meaning_and_the_members_of_a_theme():
    assert {"🐁", "🖱️"} <= set(found("souris"))
    assert {"🍌", "🍓"} <= set(found("fruits"))


def test_a_search_finds_a_sword_but_nothing_rude():
    assert "⚔️" in found("épée")
    assert "🖕" not in found("middle finger", "en") + found("🖕")


def test_a_search_keeps_to_its_limit():
    assert len(search("", "fr")) == len(search("a", "fr")) == 60
    assert len(search("a", "fr", limit=5)) == 5
    assert search("zzqqxx", "fr") == []


@pytest.mark.parametrize(
    ("names", "language"),
    [
        (["La vache", "Cochon", "Lion"], "fr"),
        (["The cow", "Pig", "Lion"], "en"),
        (["Lion", "Koala", "Zeus"], ""),
        (["Vache", "Cochon", "Cow", "Pig"], ""),
        ([], ""),
    ],
)
def test_a_language_takes_a_clear_majority(names, language):
    assert likely_language(names) == language


@given(st.text(), st.lists(st.text(), max_size=6), st.sampled_from(LANGUAGES))
def test_any_text_gets_an_answer(family, names, language):
    assert len(suggest(family, names, language)) == len(names)
    assert isinstance(suggest_emblem(family, names, language), str)
    assert likely_language(names) in ("", *LANGUAGES)
    assert len(search(family, language)) <= 60
