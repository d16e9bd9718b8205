"""What a typed answer is forgiven: case, spaces, an article and accents."""

import re
import unicodedata
from functools import lru_cache

from accounts.names import folded
from games.decks.faces import FamilyFace
from games.decks.words import card_key, plain, without_article

# Beside the French, English and Spanish ones that every deck may have.
_ARTICLES = {
    "de": ("der", "die", "das", "ein", "eine"),
    "en": ("to",),
    "it": ("il", "i"),
    "nl": ("de", "het", "een"),
    "pt": ("o", "os", "as", "um", "uma"),
}
_SUBJECT = re.compile(r"j['’]|(?:je|tu|ils?|elles?|on|nous|vous|I|you|s?he|it|we|they) ", re.I)
_SIGNS = str.maketrans("’ʼ‘−–‑⁄×*", "'''---/xx")  # as a keyboard has them
_POWER = re.compile(r"(?<=[0-9])(?=[⁰¹²³⁴-⁹⁻])")  # 10² is not 102
_MIXED = re.compile(r"(?<=[0-9])(?=[¼-¾⅐-⅞])")
_SPACE = re.compile(r"(?<!\d) | (?!\d+/)")  # but 1 1/2 is not 11/2
_ACCENTED = re.compile("[À-ϿḀ-ῼ]")  # Latin and Greek: elsewhere, a mark makes another letter
_LETTER = r"[^\W\d]"
_PUNCTUATION = re.compile(
    rf"(?<={_LETTER})[.,!?]+-?|(?<=\d)\.$|[¿¡](?=\w)|(?<={_LETTER})'(?={_LETTER})"
    rf"|(?<={_LETTER}{{2}})-(?={_LETTER})|(?<={_LETTER})-(?={_LETTER}{{2}})"  # but a-b is not ab
    rf"|(?<={_LETTER}{{2}})/(?={_LETTER}{{2}})"
)


def distance(given: str, name: str, family: FamilyFace) -> int | None:
    """How much must be forgiven to read `given` as `name`: 0 for nothing, `None` for too much."""
    if card_key(given) == card_key(name):
        return 0
    bare, bare_name = _without_article(given, family), _without_article(name, family)
    pairs = [(given, name), (given, bare_name), (bare, name), (bare, bare_name)]
    costs = (
        1 + (pair != (given, name)) + 2 * (not accents)
        for accents in (True, False)
        for pair in pairs
        if len({_squeezed(side, family.language, accents) for side in pair}) == 1
    )
    return min(costs, default=None)


def without_given_subject(name: str, clue: str) -> str:
    """« suis » is enough for « je suis », if the clue itself says « je »."""
    if not (subject := _SUBJECT.match(name)):
        return name
    pronoun = plain(subject[0])
    given = ("je" if pronoun == "j" else pronoun) in plain(clue).split()
    return name[subject.end() :] if given else name


def loosely(name: str, family: FamilyFace) -> str:
    """The same for two answers that differ only by what is forgiven."""
    return _squeezed(_without_article(name, family), family.language, accents=False)


@lru_cache(maxsize=16_384)  # a whole collection's names are compared with one answer
def _squeezed(name: str, language: str, accents: bool) -> str:
    text = unicodedata.normalize("NFKC", _MIXED.sub(" ", _POWER.sub("^", name))).casefold()
    if not accents:
        text = _ACCENTED.sub(lambda letter: folded(letter[0]), text)
    text = _PUNCTUATION.sub("", _SPACE.sub("", " ".join(text.translate(_SIGNS).split())))
    if language == "en":
        return re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    return re.sub(r"(?<=\d),(?=\d)", ".", text)  # a numeric keyboard has only one of the two


def _without_article(name: str, family: FamilyFace) -> str:
    first, _, rest = name.partition(" ")
    if rest and first.lower() in _ARTICLES.get(family.language, ()):
        return rest
    if family.language == "fr" and first.lower() == "a":  # « a mangé » is not “a cat”
        nouns = sum(without_article(card.name) != card.name for card in family.cards)
        if 2 * nouns <= len(family.cards):
            return name
    return without_article(name)
