"""Whether two names are two spellings of one thing, rather than two things that look alike."""

import gzip
import re
from functools import cache

from rapidfuzz.distance import OSA

from accounts.languages import base_language
from games.decks import library
from games.decks.pictures import package_folder
from games.decks.words import plain, without_article

_ROMAN = r"(?=[MDCLXVI])M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})"
_ORDINAL = r"(?:e|er|re|[eè]re|[eè]me|ᵉʳ?|st|nd|rd|th)"
# Figures with what joins them, Roman numerals, and signs. « Le », « Vie » and « L’ » are words.
_NUMBERS = re.compile(
    rf"-?\d+(?:[-.,:/ ]+\d+)*|[^\w\s'’ʼ.,;:!?«»“”\"()…–—-]|[¼-¾⅐-↉]"
    rf"|\b(?:(?!Vie\b)[IVX]+(?={_ORDINAL}\b)|{_ROMAN}\b(?<=\w)(?!['’ʼ])|[ivx]+\b|[ivx]{{3,}}(?=e\b))"
)
_NUMBER_WORDS = re.compile(
    "deux|trois|quatre|cinq|six|sept|huit|neuf|dix|onze|douze|treize|quatorze|quinze|seize|vingt"
    "|trente|cent|mille|two|three|four|five|seven|eight|nine|ten|.*(?:teen|ieme)|(?:six|for|fif)ty"
)
# What French or English can write in several ways.
_SOUNDS = [
    (re.compile(letters), sound)
    for letters, sound in [
        ("ph", "f"),
        ("(?<![cs])h", ""),
        ("y", "i"),
        ("s?c(?=[ei])|z", "s"),
        ("c?qu?|ck|c(?!h)", "k"),
        ("(?<!u)x", "ks"),
        ("ge(?=[ao])|g(?=[ei])", "j"),
        ("e?au", "o"),
        (r"(.)\1+", r"\1"),
        ("[ae]i[nm](?![aeiou])|im(?=[bp])", "in"),
        ("[ae][nm](?=[^aeiou])", "an"),
        ("om(?=[bp])", "on"),
        ("[ae]i", "e"),
        ("(?<=...)e?[dstx]?s?$", ""),
    ]
]
_FEMININE = re.compile(r"(\w*(\w)) \1(?:\2?e|esse|ess)s?")
# The dictionary is made from films, and lacks many forms that children learn.
_FORM_OF_ER_VERB = re.compile(
    r"(\w{2,}?)(?:e?(?<![cg])(?:ai[st]?|aient|ons|as?|ant|ass(?:es?|ions|iez|ent))"
    r"|er(?:ai[st]?|aient|as?|i?ons|i?ez|ont)|i?ez|ions|ent|èrent|es?|ée?s?)"
)
_LITERARY_TENSE = re.compile(r"\w+[âîû]n?(?:t|mes|tes)")
_BEFORE_A_VERB = re.compile("je?|tu|ils?|elles?|on|[nv]ous|que?|se?|i|you|s?he|it|we|they|to")
_VERB_ENDINGS = {"fr": "ez", "en": "ing"}
_SHORTEST = 4  # letters: with fewer, another letter makes another word
_LONG = 7


def respelt(old: str, new: str, language: str, vouched: bool = False, noun: bool = False) -> bool:
    """`vouched` is for two that have more in common than their names, such as their clue.

    `noun` is for names that are no verb's forms, whatever they look like.
    """
    language = base_language(language)
    if numbers_in(old) != numbers_in(new):
        return False
    before, after = _words(old), _words(new)
    if len(before) != len(after):  # « portemonnaie »
        return plain("".join(before)) == plain("".join(after))
    if len("".join(before + after)) <= 4:  # « ou » is not « où »
        return False
    has_article = any(without_article(name) != name for name in (old, new))
    noun = noun or has_article or (len(after) > 1 and not _BEFORE_A_VERB.fullmatch(after[0]))
    return all(
        one == other or _respelt_word(one, other, language, vouched, noun)
        for one, other in zip(before, after, strict=True)
    )


def numbers_in(name: str) -> list[str]:
    return [number.upper() for number in _NUMBERS.findall(name.replace("\xa0", " "))]


def _words(name: str) -> list[str]:
    """With their accents, which are all that tells « mange » from « mangé »."""
    return re.findall(r"[^\W_ʼ]+", without_article(name).lower().replace("œ", "oe"))


def _respelt_word(old: str, new: str, language: str, vouched: bool, noun: bool) -> bool:
    short, long = sorted((plain(old), plain(new)), key=len)
    if not has_dictionary(language):  # a slip may as well be another word
        return noun and short == long
    if short == long or (len(long) >= _SHORTEST and long in (f"{short}s", f"{short}x")):
        # An accent or a plural leaves a noun what it was, but gives a verb another form.
        if noun or len(long) == 1 or _is_pictured_noun(short, language):
            return True
        return not (_in_dictionary(old, language) and _in_dictionary(new, language))
    if len(long) < _SHORTEST or all(map(_NUMBER_WORDS.fullmatch, (short, long))):
        return False
    alike, slip = _sound(short) == _sound(long), OSA.distance(short, long) == 1
    near = len(short) >= _LONG and OSA.distance(_sound(short), _sound(long)) == 1
    if not (alike or (short[0] == long[0] and (slip or near))):  # poule and moule
        return False
    was_word, is_word = _is_word(old, language), _is_word(new, language)
    if was_word and (is_word or not vouched):  # cousin and coussin: what is right is not respelt
        return False
    if _FEMININE.fullmatch(f"{short} {long}"):  # « Simone », but also « giraf » respelt
        return is_word and plain(new) == long
    if alike or is_word or vouched:
        return True
    # A letter in another's place is all that tells Manet from Monet.
    replaced = len(short) == len(long) and sorted(short) != sorted(long)
    return slip and not replaced and len(long) > _SHORTEST + 1


def _is_word(word: str, language: str) -> bool:
    """The picture library adds names, of countries for instance."""
    return library.is_word(plain(word), language) or _in_dictionary(word, language)


def _is_pictured_noun(word: str, language: str) -> bool:
    """« Forêt » is one, and not « danse » or « joue », which are verbs too."""
    as_verb = re.sub("e?s?$", "", word) + _VERB_ENDINGS[language]
    return library.is_word(word, language) and not is_listed(as_verb, language)


def _in_dictionary(word: str, language: str) -> bool:
    form = _FORM_OF_ER_VERB.fullmatch(word) if language == "fr" else None
    words = [word, f"{form[1]}er"] if form else [word]
    return any(is_listed(w, language) for w in words) or bool(_LITERARY_TENSE.fullmatch(word))


def has_dictionary(language: str) -> bool:
    return language in _VERB_ENDINGS


def is_listed(word: str, language: str) -> bool:
    return f'"{word}"'.encode() in _dictionary(language)


@cache
def _dictionary(language: str) -> bytes:
    """Searched as it is written, in 3 MB of JSON: the package itself would keep ten times that."""
    file = package_folder("spellchecker") / "resources" / f"{language}.json.gz"
    return gzip.decompress(file.read_bytes())


def _sound(word: str) -> str:
    for letters, sound in _SOUNDS:
        word = letters.sub(sound, word)
    return word
