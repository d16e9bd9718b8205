"""When an edited card is still the same. Each card is written `name | clue | picture`."""

from itertools import permutations

import pytest

from games.decks.actions.bundles import BUNDLES
from games.decks.faces import CardFace
from games.decks.files.sameness import is_same_card

SAME = [
    # A name mended.
    ("fr", "l’éléfant", "l’éléphant"),
    ("fr", "elephant | il a une trompe", "l’Éléphant | il a une trompe"),
    ("fr", "la giraffe | son long cou", "la girafe | elle a un très long cou"),
    ("fr", "le poison | | 🐟", "le poisson | | 🐟"),
    ("fr", "le pie | | 🐦", "la pie | | 🐦"),
    ("fr", "ou | le lieu", "où | le lieu"),
    ("fr", "tu mange | manger, avec tu", "tu manges | manger, avec tu"),
    ("fr", "porte monnaie", "porte-monnaie"),
    ("fr", "Napoléon | sacré en 1804", "Napoléon Bonaparte | sacré en 1804"),
    ("fr", "Napoléon | sacré en 1804", "Napoléon Ier | sacré en 1804"),
    ("fr", "1000 | 10 × 100", "1\xa0000 | 10 × 100"),
    ("fr", "0.5 | un demi", "0,5 | un demi"),
    ("en", "recieve | recevoir", "to receive | recevoir"),
    ("en", "color | couleur", "colour | couleur"),
    ("de", "der Hunt | le chien", "der Hund | le chien"),
    ("es", "el arbol | l’arbre", "el árbol | l’arbre"),
    # Another picture, or a clue that comes, goes or is reworded.
    ("fr", "le chat | | 🐈", "le chat | | 🐱"),
    ("fr", "le chat | | 🐈", "le chat | il miaule"),
    ("fr", "24 | 3 × 8", "24"),
    ("fr", "le lion | le roi des animaux", "le lion | le roi de la savane"),
    ("fr", "le lion | le roi des animaux | 🦁", "le lion | il a une crinière | 🦁"),
    ("fr", "le COD | il répond à « quoi ? »", "le COD | suit le verbe, sans préposition"),
    ("en", "big | grand", "big | gros"),
    ("fr", "le cheval | il galope", "le cheval | il va au galop"),
    ("fr", "la France | Pari", "la France | Paris"),
    ("fr", "la France | Paris", "la France | sa capitale est Paris"),
    ("fr", "le Moyen Âge | 476–1492", "le Moyen Âge | 476–1453"),
    ("fr", "Clovis | baptisé en 469", "Clovis | baptisé vers 496"),
    ("fr", "1789 | la Bastille", "1789 | prise de la Bastille, le 14 juillet"),
    ("fr", "1945 | fin de la 2e guerre", "1945 | 8 mai, fin de la 2e guerre"),
    ("fr", "56 | 7 x 8", "56 | 7 × 8"),
    ("fr", "56 | 7*8", "56 | 8 × 7 = ?"),
    ("fr", "56 | 7 × 8", "56 | Combien font 7 fois 8 ?"),
    ("zh", "猫 | 会抓老鼠的动物", "猫 | 会抓老鼠的小动物"),
]
OTHERS = [
    # Another answer, even to the same question.
    ("fr", "54 | 7 × 8", "56 | 7 × 8"),
    ("fr", "5 | 2 − 7", "-5 | 2 − 7"),
    ("fr", "1798 | la Bastille", "1789 | la Bastille"),
    ("fr", "1/2 | un tiers", "1/3 | un tiers"),
    ("fr", "six | 5 + 5", "dix | 5 + 5"),
    ("fr", "Louis XV | le Roi-Soleil", "Louis XIV | le Roi-Soleil"),
    ("fr", "Sydney | capitale de l’Australie", "Canberra | capitale de l’Australie"),
    ("fr", "l’Iran | Bagdad", "l’Irak | Bagdad"),
    ("fr", "le Niger | Abuja", "le Nigeria | Abuja"),
    ("en", "goed | go, in the past", "went | go, in the past"),
    ("fr", "je mange | avec « je »", "je range | avec « je »"),
    ("fr", "2 heures | 150 minutes", "2 heures 30 | 150 minutes"),
    ("fr", "a + b | la différence", "a - b | la différence"),
    ("en", "< | greater than", "> | greater than"),
    # Typed over.
    ("fr", "le chat | | 🐈", "le chien | | 🐈"),
    ("fr", "la poule | elle pond | 🐔", "la moule | un coquillage | 🐔"),
    ("fr", "le cousin", "le coussin"),
    ("fr", "le lion | le roi | 🦁", "le lion de mer | il nage | 🦁"),
    ("de", "das Haus | la maison", "die Maus | la souris"),
    # The same name, for another question.
    ("fr", "24 | 3 × 8", "24 | 4 × 6"),
    ("fr", "24 | 3 × 8 | ✖️", "24 | 2 × 12 | ✖️"),
    ("fr", "4 | 2 + 2", "4 | 2 × 2"),
    ("fr", "56 | 7 × 9", "56 | 7 × 8"),
    ("fr", "24 | Combien font 3 fois 8 ?", "24 | Combien font 4 fois 6 ?"),
    ("fr", "24 | le double de 12", "24 | le triple de 8"),
    ("fr", "vingt-quatre | 3 × 8", "vingt-quatre | 4 × 6"),
    ("fr", "24 | 3 × 8", "24 | les heures d’un jour"),
    ("fr", "l’avocat | lawyer | ⚖️", "l’avocat | avocado | 🥑"),
    ("fr", "Mercure | la plus proche du Soleil | 🪐", "le mercure | un métal liquide | 🌡️"),
    ("en", "the bat | the one that flies | 🦇", "the bat | the one that hits a ball | 🏏"),
]


def card(written):
    name, clue, picture, *_ = (part.strip() for part in f"{written}||".split("|"))
    return CardFace(name, clue, picture=picture)


@pytest.mark.parametrize(("language", "old", "new"), SAME)
def test_it_is_the_same_card(language, old, new):
    assert is_same_card(card(old), card(new), language)


@pytest.mark.parametrize(("language", "old", "new"), OTHERS)
def test_it_has_become_another(language, old, new):
    assert not is_same_card(card(old), card(new), language)


@pytest.mark.parametrize("key", ["times-tables-fr", "present-tense-fr", "countries-en"])
def test_no_card_is_taken_for_another_of_its_family(key):
    bundle = next(bundle for bundle in BUNDLES if bundle.key == key)
    for family in bundle.read().families:
        for one, other in permutations(family.cards, 2):
            assert not is_same_card(one.face, other.face, bundle.language)


def test_an_editor_who_says_that_it_is_the_same_is_believed_but_not_of_another_number():
    assert is_same_card(card("le signe | un primate"), card("le singe"), "fr", said_so=True)
    assert not is_same_card(card("54 | 7 × 8"), card("56 | 7 × 8"), "fr", said_so=True)
