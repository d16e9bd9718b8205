"""Whether a card that was edited is still the same thing to learn, and so keeps its key."""

import re
from collections import Counter

from rapidfuzz.distance import OSA
from rapidfuzz.fuzz import ratio

from accounts.languages import base_language
from games.decks.faces import CardFace
from games.decks.files.spelling import has_dictionary, numbers_in, respelt
from games.decks.words import name_key, plain, without_article

_THOUSANDS = re.compile(r"(?<=\d)\s(?=\d{3}\b)")
_OPERATIONS = {
    "+": r"\+|plus",
    "-": r"[-−–]|moins|minus",
    "×": r"[×x*·]|fois|times|multipli[ée]d? (?:par|by)",
    "÷": r"[÷/:]|divi[sd][ée]d? (?:par|by)",
}
_SUMS = {sign: re.compile(rf"\d\s*(?:{ways})\s*\d", re.I) for sign, ways in _OPERATIONS.items()}
# Any two clues may share these, and words of one or two letters.
_SMALL_WORD = re.compile(
    "les|des|une|aux|est|sont|qui|que|dans|sur|pour|par|avec|son|ses|elles?|ils|celle|celui|plus|tres"
    "|the|and|its|has|are|was|that|with|for|from|one|very|most|who|you"
    "|der|die|das|eine?|und|ist|los|las|del|una|con"
)
_STEM = 5  # letters
_ALIKE = 80  # percent


def is_same_card(old: CardFace, new: CardFace, language: str, said_so: bool = False) -> bool:
    """It is unless its name is now another answer, or its clue another question.

    An editor who has `said_so` is believed, except that 54 is never 56.
    """
    if said_so:
        return _figures(old.name) == _figures(new.name)
    return _same_answer(old, new, base_language(language)) and _same_question(old, new)


def _same_answer(old: CardFace, new: CardFace, language: str) -> bool:
    names = (without_article(card.name).removeprefix("to ") for card in (old, new))
    before, after = map(_written_one_way, names)
    if name_key(before) == name_key(after):
        return True
    # A picture outlasts a card that is typed over, so it vouches only where it is the question.
    asked_by = [name_key(card.clue) or card.picture for card in (old, new)]
    vouched = bool(asked_by[0]) and asked_by[0] == asked_by[1]
    if respelt(old.name, new.name, language, vouched, noun=vouched):
        return True
    return vouched and (_completed(before, after) or _mistyped(before, after, language))


def _completed(*names: str) -> bool:
    """One has the other's words and more: Napoléon Bonaparte or Napoléon Ier, but not 2 h 30."""
    short, long = sorted(names, key=lambda name: len(plain(name)))
    words, more = set(plain(short).split()), set(plain(long).split())
    if numbers_in(short) == numbers_in(long):
        return bool(words) and words <= more
    return not numbers_in(short) and len(plain(short)) > 3 and words < more


def _mistyped(before: str, after: str, language: str) -> bool:
    """« Le poison » is mended to « le poisson », but Iran is corrected to Irak."""
    short, long = sorted((plain(before), plain(after)), key=len)
    replaced = len(short) == len(long) and sorted(short) != sorted(long)
    if numbers_in(before) != numbers_in(after) or (replaced and has_dictionary(language)):
        return False
    return len(long) > 3 and OSA.distance(short, long) == 1


def _written_one_way(text: str) -> str:
    """1 000 is 1000, and 0,5 is 0.5."""
    return re.sub(r"(?<=\d),(?=\d)", ".", _THOUSANDS.sub("", text))


def _same_question(old: CardFace, new: CardFace) -> bool:
    if not (old.clue and new.clue) or name_key(old.clue) == name_key(new.clue):
        return True
    before, after = _figures(old.clue), _figures(new.clue)
    is_number = not any(map(str.isalpha, new.name))
    if before and after:
        signs = [{s for s, way in _SUMS.items() if way.search(c.clue)} for c in (old, new)]
        # 476–1492 is no subtraction, and a date in a sentence can be mended.
        if is_number or all(each - {"-"} for each in signs):
            if all(signs):
                return (before, signs[0]) == (after, signs[1])
            return before <= after or after <= before
    kept = (old.picture and old.picture == new.picture) or (old.text and old.text == new.text)
    if kept or _reworded(old.clue, new.clue):
        return True
    # A clue is rewritten far more often than a word gives way to its homonym, with a new picture.
    return not (is_number or (old.picture and new.picture))


def _figures(text: str) -> Counter[str]:
    return Counter(re.findall(r"\d+(?:\.\d+)?", _written_one_way(text)))


def _reworded(old: str, new: str) -> bool:
    before, after = _telling_words(old), _telling_words(new)
    return ratio(plain(old), plain(new)) >= _ALIKE or any(
        one[:_STEM] == other[:_STEM] or ratio(one, other) >= _ALIKE
        for one in before
        for other in after
    )


def _telling_words(clue: str) -> list[str]:
    return [word for word in plain(clue).split() if word[2:] and not _SMALL_WORD.fullmatch(word)]
