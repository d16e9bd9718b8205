"""What a typed answer is forgiven: case, spaces, an article and accents."""

import re
import unicodedata

from accounts.names import folded
from games.decks.faces import FamilyFace
from games.decks.words import without_article

_SIGNS = str.maketrans("’ʼ‘−–‑⁄", "'''---/")
_POWER = re.compile(r"(?<=\d)(?=[⁰¹²³⁴-⁹])(?<![⁰¹²³⁴-⁹])")
_MIXED = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
_THOUSANDS = re.compile(r"(?<=\d) (?=\d{3}(?![\d/]))")
_SPACE = re.compile(r"(?<!\d) | (?!\d)")  # but not that of 1 1/2
_HYPHEN = re.compile(r"(?<=[^\W\d])[-'](?=[^\W\d])")
_STOP = re.compile(r"(?<=\w) ?[.!?]+$")


def loosely(name: str, family: FamilyFace) -> str:
    """The same for two answers that differ only by what is forgiven."""
    return squeezed(_without_article(name, family))


def squeezed(name: str) -> str:
    """As `loosely`, with its article."""
    text = folded(_MIXED.sub(" ", _POWER.sub("^", name))).translate(_SIGNS)
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    return _SPACE.sub("", _HYPHEN.sub("", _THOUSANDS.sub("", _STOP.sub("", text))))


def _without_article(name: str, family: FamilyFace) -> str:
    if family.language == "fr" and name[:2].lower() == "a ":  # « a mangé » is not “a cat”
        nouns = sum(without_article(card.name) != card.name for card in family.cards)
        if 2 * nouns <= len(family.cards):
            return name
    return without_article(name)
