"""Whether two names are two spellings of one thing, rather than two things that look alike."""

import re

from rapidfuzz.distance import OSA

from games.decks import library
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
_SHORTEST = 4  # letters: with fewer, another letter makes another word
_LONG = 7


def respelt(old: str, new: str, language: str, vouched: bool = False) -> bool:
    """`vouched` is for two that have more in common than their names, such as their clue."""
    if _numbers(old) != _numbers(new):
        return False
    before, after = plain(without_article(old)).split(), plain(without_article(new)).split()
    if "".join(before) == "".join(after):
        return len("".join(before)) > 2  # « ou » is not « où »
    return len(before) == len(after) and all(
        one == other or _respelt_word(one, other, language, vouched)
        for one, other in zip(before, after, strict=True)
    )


def _numbers(name: str) -> list[str]:
    return [number.upper() for number in _NUMBERS.findall(name.replace("\xa0", " "))]


def _respelt_word(old: str, new: str, language: str, vouched: bool) -> bool:
    short, long = sorted((old, new), key=len)
    if len(long) < _SHORTEST or all(map(_NUMBER_WORDS.fullmatch, (old, new))):
        return False
    if long in (f"{short}s", f"{short}x"):
        return True
    was_word, is_word = library.is_word(old, language), library.is_word(new, language)
    if was_word and is_word:  # Irlande and Islande
        return False
    if _FEMININE.fullmatch(f"{short} {long}"):  # « cousine », but also « giraf » mended
        return is_word and new == long
    if was_word and not vouched and (len(short) < _LONG - 1 or old.count("ss") != new.count("ss")):
        return False  # what is right is seldom mended: « canari » is a word that we do not know
    if _sound(old) == _sound(new):
        return True
    if old[0] != new[0]:  # poule and moule
        return False
    slip = OSA.distance(old, new) == 1
    if is_word or vouched:
        return slip or (len(short) >= _LONG and OSA.distance(_sound(old), _sound(new)) == 1)
    # A letter in another's place is all that tells Manet from Monet.
    replaced = len(old) == len(new) and sorted(old) != sorted(new)
    return slip and not replaced and len(long) > _SHORTEST + 1


def _sound(word: str) -> str:
    for letters, sound in _SOUNDS:
        word = letters.sub(sound, word)
    return word
