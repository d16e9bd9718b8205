"""The collections that come with Tablée. They load through the importer."""

import hashlib
from collections import Counter
from typing import NamedTuple

from django.db import transaction
from django.utils.text import slugify

from games.decks.actions.importing import save_deck
from games.decks.files.completing import complete
from games.decks.files.deck import FileDeck
from games.decks.files.formats.text import read_text
from games.decks.files.layout import recognise
from games.decks.files.reading import read_deck
from games.decks.files.sheets import Contents
from games.decks.models import Collection, LoadedBundle
from games.decks.pictures import BUNDLED_FOLDER, store_picture

CREDITS = {
    "fr": "Textes écrits par un modèle de langage. Images\xa0: Twemoji (CC BY 4.0) et Tablée.",
    "en": "Model-written texts. Pictures: Twemoji (CC BY 4.0) and Tablée.",
}


class Bundle(NamedTuple):
    key: str  # also its file's name; never reuse one
    language: str
    name: str

    def read(self) -> FileDeck:
        sheet = read_text((BUNDLED_FOLDER / f"{self.key}.csv").read_text("utf-8"))
        return read_deck(Contents([sheet]), sheet, recognise(sheet))


BUNDLES = [
    Bundle("nature-fr", "fr", "Nature et sciences"),
    Bundle("nature-en", "en", "Nature and science"),
    Bundle("little-fr", "fr", "Pour les petits"),
    Bundle("little-en", "en", "For little ones"),
    Bundle("history-fr", "fr", "Histoire et mythes"),
    Bundle("history-en", "en", "History and myths"),
    Bundle("times-tables-fr", "fr", "Tables de multiplication"),
    Bundle("times-tables-en", "en", "Times tables"),
    Bundle("fractions-fr", "fr", "Fractions égales"),
    Bundle("fractions-en", "en", "Equal fractions"),
    Bundle("present-tense-fr", "fr", "Conjugaison\xa0: le présent"),
    Bundle("irregular-verbs-en", "en", "English irregular verbs"),
    Bundle("countries-fr", "fr", "Pays, drapeaux et capitales"),
    Bundle("countries-en", "en", "Countries, flags and capitals"),
    Bundle("french-history-fr", "fr", "Histoire de France"),
    Bundle("french-history-en", "en", "History of France"),
]
# These teach their own language, so they are as much for readers of any other.
LANGUAGE_LESSONS = {"present-tense-fr", "irregular-verbs-en"}


def load_bundled_collections() -> None:
    """Loads each one once, so that neither an edit nor a deletion is ever undone."""
    for drawing in BUNDLED_FOLDER.glob("*.svg"):
        store_picture(drawing.read_bytes(), ".svg")
    loaded = set(LoadedBundle.objects.values_list("key", flat=True))
    for bundle in BUNDLES:
        if bundle.key not in loaded:
            _load(bundle)


def _load(bundle: Bundle) -> None:
    collection = Collection(**bundle._asdict(), credit=CREDITS[bundle.language], public=True)
    deck = complete(bundle.read(), collection)
    for family in deck.families:
        family.key = f"{bundle.key}/{slugify(family.name)}"
        names = Counter(card.name for card in family.cards)
        for card in family.cards:
            name = card.name if names[card.name] == 1 else f"{card.name}/{card.clue}"
            card.key = hashlib.sha256(f"{family.key}/{name}".encode()).hexdigest()[:32]
    with transaction.atomic():
        if LoadedBundle.objects.get_or_create(key=bundle.key)[1]:
            save_deck(deck, collection)
