"""The search behind the picture picker. It is generous, since a person then chooses."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import islice, takewhile
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from accounts.languages import base_language
from games.decks.library.catalogue import LANGUAGES, entries, themes
from games.decks.library.lexicon import plurals
from games.decks.words import plain

_STARTERS = (
    "🐕 🐈 🐎 🐄 🦁 🐘 🦒 🦊 🐢 🐬 🦉 🦋 🍎 🍓 🍌 🥕 🥐 🧀 🎂 🍫 🌳 🌻 🍄 🌈 ☀️ 🌙 ⭐ ❄️ 🌋 🌊 "
    "🏠 🏰 🚗 🚲 🚂 ⛵ ✈️ 🚀 ⚽ 🏀 🎸 🎨 📚 ✏️ 🔬 🧭 👑 🎁 🧸 🎲 🤖 🐉 🦄 🧚 🧑‍🚒 🧑‍🍳 😀 ❤️ 👕 ⏰"
)
_SMALL_WORDS = frozenset(plain("l le la les un une des du de d à au aux en the a an of to").split())
_LONGEST_QUERY = 100

# What a match is worth: how the word was typed, times what it is to the picture.
_EXACT, _PREFIX, _TYPO = 1.0, 0.55, 0.3
_NAME, _SYNONYM, _THEME, _PART_OF_A_NAME = 1.0, 0.9, 0.7, 0.6
_OFFICIAL, _OTHER_LANGUAGE = 0.95, 0.58


class Found(NamedTuple):
    picture: str
    name: str


class _Index(NamedTuple):
    pictures: dict[str, dict[str, float]]  # for each word or whole name, with their worth
    terms: list[str]  # the same words and names, sorted


def search(query: str, language: str, limit: int = 60, typos: bool = True) -> list[Found]:
    """The best pictures first. Both languages match, and `language` is preferred.

    A card's name is searched without `typos`: « la Seine » is no slip for « la reine ».
    """
    language = base if (base := base_language(language)) in LANGUAGES else "en"
    names = _names(language)
    if not query.strip():
        pictures = _STARTERS.split()
    elif words := _words(query[:_LONGEST_QUERY]):
        scores = _scores(words, language, typos)
        pictures = sorted((p for p in names if p in scores), key=lambda p: -scores[p])
    else:  # perhaps a pasted emoji
        pictures = [p for p in names if p.strip("\ufe0f") == query.strip().strip("\ufe0f")]
    return [Found(picture, names[picture]) for picture in pictures[:limit]]


def _words(text: str) -> list[str]:
    words = plain(text).split()
    return [word for word in words if word not in _SMALL_WORDS] or words[-1:]


def _scores(words: list[str], preferred: str, typos: bool) -> dict[str, float]:
    """A picture must match the whole query as one name, or else every word of it."""
    first, *others = (_matches(word, preferred, typos) for word in words)
    scores = {
        picture: min([worth, *(other[picture] for other in others)])
        for picture, worth in first.items()
        if all(picture in other for other in others)
    }
    if others:
        for picture, worth in _matches(" ".join(words), preferred, typos).items():
            scores[picture] = scores.get(picture, 0) + worth
    return scores


def _matches(typed: str, preferred: str, typos: bool) -> dict[str, float]:
    terms = list(_terms_starting(typed)) or list(_terms_near(typed) if typos else [])
    scores: dict[str, float] = {}
    for language, term, closeness in terms:
        factor = closeness * (1 if language == preferred else _OTHER_LANGUAGE)
        for picture, worth in _index(language).pictures[term].items():
            scores[picture] = max(scores.get(picture, 0), worth * factor)
    return scores


def _terms_starting(typed: str) -> Iterator[tuple[str, str, float]]:
    for language in LANGUAGES:
        terms = _index(language).terms
        after = islice(terms, bisect_left(terms, typed), None)
        for term in takewhile(lambda term: term.startswith(typed), after):
            yield language, term, _EXACT if term == typed else _PREFIX


def _terms_near(typed: str) -> Iterator[tuple[str, str, float]]:
    allowed = min(len(typed) // 4, 2)
    for language in LANGUAGES:
        terms = _index(language).terms
        near = process.extract(typed, terms, scorer=OSA.distance, score_cutoff=allowed, limit=8)
        for term, slips, _ in near:
            yield language, term, _TYPO**slips


@cache
def _names(language: str) -> dict[str, str]:
    """In the catalogue's order, which breaks ties in favour of everyday pictures."""
    names: dict[str, str] = {}
    for entry in entries():
        if entry.picture:
            names.setdefault(entry.picture, entry.words[language][0].text)
    return names


@cache
def _index(language: str) -> _Index:
    pictures: dict[str, dict[str, float]] = {}

    def add(text: str, worths: dict[str, float]) -> None:
        words = _words(text)
        whole = " ".join(words)
        shares = dict.fromkeys(words, _PART_OF_A_NAME) | {whole: 1.0}
        for term, share in (dict.fromkeys(plurals(whole, language), 0.99) | shares).items():
            known = pictures.setdefault(term, {})
            for picture, worth in worths.items():
                known[picture] = max(known.get(picture, 0), worth * share)

    drawn = [entry for entry in entries() if entry.picture]
    for entry in drawn:
        for rank, word in enumerate(entry.words[language]):
            worth = _SYNONYM if rank else _NAME
            add(word.text, {entry.picture: worth * (_OFFICIAL if entry.official else 1)})
    for theme in themes():
        members = [entry.picture for entry in drawn if theme.key in entry.themes]
        for word in theme.words[language]:
            add(word.text, dict.fromkeys([*members, theme.emblem], _THEME))
    return _Index(pictures, sorted(pictures))
