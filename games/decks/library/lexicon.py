"""What a whole name may mean in one language, and which language some names are in."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from accounts.languages import base_language
from games.decks.library.catalogue import LANGUAGES, Theme, entries, is_mild, themes
from games.decks.words import plain, tidy, without_article

_SIGNS = {
    "fr": re.compile(r"\b(?:les?|la|une?|des?|du|et|aux?)\s|\b[ld]['’]|[éèêàâçîôûœ]"),
    "en": re.compile(r"\b(?:the|of|and|my|to|in|at)\s|['’]s\b"),
}
# Languages that pupils learn and that the library lacks, by what French and English never write.
_OTHER_SIGNS = {
    "es": re.compile(r"^(?:el|los|las|unos|unas) |[ñ¿¡áíóú]"),
    "de": re.compile(r"^(?:der|die|das|eine?) |[ßäö]"),
    "it": re.compile(r"^(?:gli|lo|uno) |^il \w+o$|[òì]|zione$"),
    "pt": re.compile(r"^(?:o|uma?) |[ãõ]"),
}
_ACCENTED = re.compile("[à-ÿ]")
_LONGEST_THEME = 4  # in words


class Sense(NamedTuple):
    picture: str
    themes: frozenset[str]
    spelling: str
    doubtful: bool
    rank: int  # 0 for the word that names the picture, more for a synonym or a plural


def plurals(key: str, language: str) -> set[str]:
    """A few of these are not words, which is harmless: nobody types them."""
    first, *others = words = key.split()
    if language == "fr":
        return {" ".join([_french_plural(first), *others]), " ".join(map(_french_plural, words))}
    if re.search(r"[^aeiou]y$", key):
        return {key[:-1] + "ies"}
    return {key + "s", key + "es"} if key.endswith(("s", "x", "ch", "sh", "o")) else {key + "s"}


def _french_plural(word: str) -> str:
    if word.endswith(("s", "x", "z")):
        return word
    if word.endswith("al"):
        return word[:-1] + "ux"
    takes_x = word.endswith(("au", "eu", "bijou", "caillou", "chou", "genou", "hibou"))
    return word + ("x" if takes_x and word not in ("pneu", "bleu") else "s")


@cache
def _senses(language: str) -> dict[str, list[Sense]]:
    written: dict[str, list[Sense]] = {}
    for entry in entries():
        picture = entry.picture if is_mild(entry.picture) else ""
        for rank, word in enumerate(entry.words[language]):
            key = plain(word.text)
            if word.loose or (entry.official and key in written):
                continue
            sense = Sense(picture, entry.themes, word.text.lower(), word.doubtful, rank)
            written.setdefault(key, []).append(sense)
    senses = {key: list(found) for key, found in written.items()}
    for key, found in written.items():
        for plural in plurals(key, language) - {key}:
            # « Poissons » may still be fish, but « fils » and « glasses » are words of their own.
            if all(sense.doubtful and sense.picture for sense in written.get(plural, ())):
                senses.setdefault(plural, []).extend(s._replace(rank=s.rank + 1) for s in found)
    return senses


def senses_of(name: str, language: str) -> list[Sense]:
    name = tidy(name).lower()
    known = _senses(language)
    # With its article first: « une heure » and « La Réunion » are whole names.
    for spelling in dict.fromkeys((name, without_article(name))):
        if found := known.get(plain(spelling)):
            return [s._replace(doubtful=True) if _differs(spelling, s) else s for s in found]
    return []


def _differs(typed: str, sense: Sense) -> bool:
    """Accents get left out or mixed up, but seldom added: « pâtés » are not « pâtes »."""
    return len(_ACCENTED.findall(typed)) > len(_ACCENTED.findall(sense.spelling))


@cache
def _themes(language: str) -> dict[str, list[Theme]]:
    named: dict[str, list[Theme]] = {}
    for theme in themes():
        for key in (plain(word.text) for word in theme.words[language]):
            for form in {key} | plurals(key, language):
                named.setdefault(form, []).append(theme)
    # « Les villes » are names, where « la ville » is a place full of things.
    return {form: [t for t in found if t.closed] or found for form, found in named.items()}


def themes_in(family: str, language: str) -> Iterator[Theme]:
    """From left to right, the longest phrase first: « fruits de mer » are not fruit."""
    words, start = plain(family).split(), 0
    while start < len(words):
        for length in range(_LONGEST_THEME, 0, -1):
            if found := _themes(language).get(" ".join(words[start : start + length])):
                yield from found
                break
        start += length


@cache
def _words(language: str) -> frozenset[str]:
    written = (word.text for each in (*entries(), *themes()) for word in each.words[language])  # type: ignore[attr-defined]
    words = {word for text in written for word in plain(text).split()}
    return frozenset(words.union(*(plurals(word, language) for word in words)))


def is_word(word: str, language: str) -> bool:
    """Whether that plain word is one of the few thousand here. Many real ones are not."""
    return word in _words(language)


def likely_language(names: Iterable[str]) -> str:
    """Each name that only one language explains is a vote. Without a clear majority, ""."""
    votes = dict.fromkeys(LANGUAGES, 0)
    for name in names:
        if len(found := _languages_of(name)) == 1:
            votes[found[0]] += 1
    fewer, more = sorted(votes, key=votes.__getitem__)
    return more if votes[more] >= max(2, 3 * votes[fewer]) else ""


def guess_language(names: Sequence[str], usual: str) -> str:
    """For someone whose own language is `usual`, which stands unless the names show another."""
    texts, base = [name.lower() for name in names], base_language(usual)
    signs = {code: sum(map(bool, map(sign.search, texts))) for code, sign in _OTHER_SIGNS.items()}
    other = max(signs, key=signs.__getitem__)
    if base in LANGUAGES and signs[other] >= max(2, len(names) / 6):
        return other
    likely = likely_language(names)
    if likely in ("", base):
        return usual
    # A third language shares signs with ours: « la » and « é » are Spanish too.
    known = sum(bool(senses_of(name, likely)) for name in names)
    return likely if base in LANGUAGES or known * 2 > len(names) else usual


def _languages_of(name: str) -> list[str]:
    text, key = tidy(name).lower(), plain(name)
    return [language for language in LANGUAGES if _SIGNS[language].search(text)] or [
        language for language in LANGUAGES if key in _senses(language) or key in _themes(language)
    ]
