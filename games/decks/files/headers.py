"""The words of the format, in French and English.

They are not left to the translations, so that any site reads the files of any other.
"""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import islice

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.languages import base_language
from games.decks.colours import Colour
from games.decks.words import plain


class Column(models.TextChoices):
    FAMILY = "family", _("family")
    CARD = "card", _("card")
    CLUE = "clue", _("clue")
    TEXT = "text", _("text")
    TYPE = "type", _("type")
    IMAGE = "image", _("image")
    COLOUR = "colour", _("colour")
    EMBLEM = "emblem", _("emblem")
    THEMES = "themes", _("themes")
    CREDIT = "credit", _("collection credit")
    LANGUAGE = "lang", _("language")  # a preview has a field `language` already


HEADER_WITHIN = 30  # rows
HEADERS = {
    "fr": ["famille", "carte", "indice", "texte", "type", "image", "couleur", "emblème", "thèmes"],
    "en": ["family", "card", "clue", "text", "type", "image", "colour", "emblem", "themes"],
}
CREDIT = {"fr": "crédits du paquet", "en": "collection credit"}
LANGUAGE = {"fr": "langue", "en": "language"}
COMPANION = {"fr": "compagne", "en": "companion"}
NO_PICTURE = {"fr": "aucune", "en": "none"}  # where an empty cell would get a suggestion
FRENCH_COLOURS = {
    Colour.RED: "rouge",
    Colour.ORANGE: "orange",
    Colour.YELLOW: "jaune",
    Colour.LIME: "anis",
    Colour.GREEN: "vert",
    Colour.TEAL: "turquoise",
    Colour.SKY: "ciel",
    Colour.BLUE: "bleu",
    Colour.VIOLET: "violet",
    Colour.PINK: "rose",
    Colour.BROWN: "marron",
    Colour.SLATE: "ardoise",
}

# Where two headers name one column, the one listed first here wins.
_SPELLINGS = {
    Column.FAMILY: ["famille|family|nom famille|family name"],
    Column.CARD: ["nom carte|card name", "carte|card", "nom|name"],
    Column.CLUE: ["indice|clue|indice carte|card clue", "definition"],
    Column.TEXT: ["texte|text|texte carte|card text", "description|description carte"],
    Column.TYPE: ["type|type carte|card type", "compagne|companion|carte compagne"],
    Column.IMAGE: ["image|image carte|card image", "picture|photo|illustration|emoji"],
    Column.COLOUR: ["couleur|colour|color|couleur famille|family colour|family color"],
    Column.EMBLEM: ["embleme|emblem|embleme famille|family emblem"],
    Column.THEMES: ["theme|theme famille|family theme"],
    # « Crédit » alone is often each picture's own.
    Column.CREDIT: ["credit paquet|credit selection|collection credit"],
    Column.LANGUAGE: ["langue|language"],
}
_MEANINGS = {
    frozenset(spelling.split()): (column, rank)
    for column, ranks in _SPELLINGS.items()
    for rank, spellings in enumerate(ranks)
    for spelling in spellings.split("|")
}
_WORD = ({"mot"}, {"word"})  # the card, if no header says so better
# Over one side of a word list, or a column of some other table.
_USUAL_HEADER = re.compile(
    r"(?:terme?|front|back|recto|verso|traduction|translation|meaning|sens|vocabula(?:ire|ry)"
    r"|question|reponse|answer|calcul|resultat|result|pays|country|capitale?|date|evenement|event"
    r"|francais|french|anglais|english|espagnol|spanish|espanol|allemand|german|deutsch|italien"
    r"|italian|fr|en)s?"
)
_FILLERS = {"de", "du", "des", "d", "la", "le", "les", "l", "of", "the", "s"}
_COLOURS: dict[str, str] = {
    **{colour.value: colour for colour in Colour},
    **{word: colour for colour, word in FRENCH_COLOURS.items()},
    **dict.fromkeys(["bleu ciel", "bleu clair", "light blue", "sky blue"], Colour.SKY),
    **dict.fromkeys(["vert anis", "vert clair", "light green"], Colour.LIME),
    **dict.fromkeys(["gris", "grise", "noir", "noire", "grey", "gray", "black"], Colour.SLATE),
    **dict.fromkeys(["mauve", "violette", "purple"], Colour.VIOLET),
    **{"brun": Colour.BROWN, "bleue": Colour.BLUE, "verte": Colour.GREEN, "cyan": Colour.TEAL},
}
# One colour of each name, to which a hexadecimal one is rounded.
_HUES = [
    *(0xE5483A, 0xF28522, 0xF5D020, 0x93C22B, 0x20A040, 0x17ACA4),
    *(0x4DB5EE, 0x2545D6, 0x8F3BC8, 0xEE6AA7, 0x8A5A2E, 0x6C7F92),
]


def file_language(language: str) -> str:
    """That of the headers and keywords which are written for a deck in `language`."""
    return base if (base := base_language(language)) in HEADERS else "en"


def header_words(header: str) -> frozenset[str]:
    words = plain(re.sub(r"\(.*?\)", "", header[:80])).split()
    return frozenset(re.sub("ies$", "y", w).removesuffix("s") for w in words if w not in _FILLERS)


def meaning(header: str) -> Column | None:
    return _MEANINGS.get(header_words(header), (None,))[0]


def is_usual_header(header: str) -> bool:
    return bool(_USUAL_HEADER.fullmatch(plain(header[:80])))


def candidates(headers: Sequence[str]) -> dict[Column, list[int]]:
    """For each column of the format, where the headers may hold it, the likeliest first."""
    meanings = [_MEANINGS.get(header_words(header)) for header in headers]
    found: dict[Column, list[int]] = {}
    for _rank, index, column in sorted((m[1], i, m[0]) for i, m in enumerate(meanings) if m):
        found.setdefault(column, []).append(index)
    words = [index for index, header in enumerate(headers) if header_words(header) in _WORD]
    return found if Column.CARD in found or not words else found | {Column.CARD: words}


def find_headers(rows: Iterable[Sequence[str]]) -> tuple[int, dict[Column, list[int]]] | None:
    """The first row that names both the family and the card, with its candidates."""
    for index, cells in enumerate(islice(rows, HEADER_WITHIN)):
        if {Column.FAMILY, Column.CARD} <= (found := candidates(cells)).keys():
            return index, found
    return None


def says_companion(cell: str) -> bool:
    return bool(re.search(r"\b(?:compagne|compagnon|companion)s?\b", plain(cell)))


def says_yes(cell: str) -> bool:
    return plain(cell) in ("oui", "yes", "x", "1", "vrai", "true")


def says_no_picture(cell: str) -> bool:
    return cell == "-" or plain(cell) in (*NO_PICTURE.values(), "aucun")


def language_named(cell: str) -> str:
    """Its code, from that or from its name."""
    from games.decks.languages import card_languages  # slow to load, and seldom needed

    word, names = plain(cell), card_languages()
    return next((code for code, name in names.items() if word in (plain(code), plain(name))), "")


def colour_named(cell: str) -> str:
    if code := re.fullmatch(r"#([0-9a-f]{6})", cell.lower()):
        gaps = [math.dist(hue.to_bytes(3), bytes.fromhex(code[1])) for hue in _HUES]
        return Colour.values[gaps.index(min(gaps))]
    words = plain(cell)
    return str(_COLOURS.get(words) or _COLOURS.get(words.split(" ")[0], ""))
