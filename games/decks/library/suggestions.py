"""Pictures for a family's cards. No picture is better than a wrong one."""

import re
from collections import Counter
from collections.abc import Sequence

from accounts.languages import base_language
from games.decks.library.catalogue import LANGUAGES, entries, is_mild, themes
from games.decks.library.lexicon import Sense, likely_language, senses_of, themes_in
from games.decks.words import plain

# Each card that may belong to a theme is one point for that theme.
_NAMED_BY_THE_FAMILY = 3
_ENOUGH_TO_SETTLE_A_DOUBT = 2
_FEWEST_TO_TELL_JARGON = 4  # cards
_CONJUGATION = re.compile(
    r"^(?:le verbe |verbe )?(?:etre|avoir|aller|faire|dire|voir|lire|boire)$|^to \w+$"
    r"|\b(?:au present|imparfait|passe compose|au futur|conjugaison|preterit)\b"
)
_PLACES = frozenset({"country", "town"})  # where anything may be found


def suggest(family: str, names: Sequence[str], language: str) -> list[str]:
    """One picture or "" for each name, and never the same picture twice."""
    if (language := base_language(language)) not in LANGUAGES or _are_forms(family, names):
        return [""] * len(names)
    cards = [senses_of(name, language) for name in names]
    named = list(themes_in(family, language))
    keys = {theme.key for theme in named}
    points = Counter(dict.fromkeys(keys, _NAMED_BY_THE_FAMILY))
    for senses in cards:
        points.update({theme for sense in senses for theme in sense.themes})
    if named and named[0].closed:
        cards = [[sense for sense in senses if sense.themes & keys] for senses in cards]
    elif _is_jargon(cards, topic := keys | _themes_of_words(family, language)):
        cards = [[sense for sense in senses if _belongs(sense, topic, points)] for senses in cards]
    pictures = _each_once([_settle(senses, points) for senses in cards])
    numbers = sum(not any(map(str.isalpha, name)) for name in names)
    # 100 and 10 have pictures, which would stand out among 20 and 30.
    return [""] * len(names) if numbers * 2 > len(names) and not all(pictures) else pictures


def suggest_by_clues(family: str, clues: Sequence[str], language: str) -> list[str]:
    """In a language that the library lacks, a card's clue may be its translation."""
    if base_language(language) in LANGUAGES:
        return [""] * len(clues)
    return suggest(family, clues, likely_language(clues))


def _are_forms(family: str, names: Sequence[str]) -> bool:
    """Whether they are one verb's forms: « porte » is then no door, nor « saw » a tool."""
    words = [plain(name) for name in names]
    stems = Counter(word.rpartition(" ")[2][:3] for word in words if word[:1].isalpha())
    inflected = len(words) > 2 and max(stems.values(), default=0) * 3 >= len(words) * 2
    named_by_its_first = len(words) > 2 and words[0] == plain(family).removeprefix("to ")
    return inflected or named_by_its_first or bool(_CONJUGATION.search(plain(family)))


def _is_jargon(cards: list[list[Sense]], topic: set[str]) -> bool:
    """Among rare words, a common one may be a term of art: a car's « bougie » is no candle."""
    if len(cards) < _FEWEST_TO_TELL_JARGON or topic & _PLACES:
        return False
    common = sum(any(not sense.doubtful for sense in senses) for senses in cards)
    # With no topic to stray from, only a lone common word is suspect.
    return common <= (len(cards) // 2 if topic else 1)


def _themes_of_words(family: str, language: str) -> set[str]:
    senses = (sense for word in plain(family).split() for sense in senses_of(word, language))
    return {theme for sense in senses if not sense.doubtful for theme in sense.themes}


def _belongs(sense: Sense, topic: set[str], points: Counter[str]) -> bool:
    return (
        " " in sense.spelling  # a phrase seldom has a second meaning
        or not sense.themes.isdisjoint(topic)
        or _support(sense, points) >= _ENOUGH_TO_SETTLE_A_DOUBT
    )


def _support(sense: Sense, points: Counter[str]) -> int:
    return max((points[theme] - 1 for theme in sense.themes), default=0)  # less its own point


def _settle(senses: list[Sense], points: Counter[str]) -> Sense | None:
    """The meaning that the family supports best, or else the usual one. A tie gives nothing."""
    most = max((_support(sense, points) for sense in senses), default=0)
    if most >= _ENOUGH_TO_SETTLE_A_DOUBT:
        supported = [sense for sense in senses if _support(sense, points) == most]
        best = [sense for sense in supported if not sense.doubtful] or supported
    else:
        best = [sense for sense in senses if not sense.doubtful]
    return best[0] if len({sense.picture for sense in best}) == 1 else None


def _each_once(chosen: list[Sense | None]) -> list[str]:
    """Between « la jument » and « le cheval », the horse goes to the word that names it."""
    pictures = [""] * len(chosen)
    taken = set()
    for _, place, picture in sorted((s.rank, n, s.picture) for n, s in enumerate(chosen) if s):
        if picture not in taken:
            taken.add(picture)
            pictures[place] = picture
    return pictures


def suggest_emblem(family: str, pictures: Sequence[str], language: str) -> str:
    """A picture for the family's name, or else one of its cards' pictures, or else ""."""
    own = [picture for picture in pictures if picture and is_mild(picture)]
    if (language := base_language(language)) in LANGUAGES:
        if picture := suggest("", [family], language)[0]:
            return picture
        if named := {theme.key for theme in themes_in(family, language)}:
            # The cards tell whether « Instruments » play music or measure things.
            shown = {key for entry in entries() if entry.picture in own for key in entry.themes}
            return next(t.emblem for t in themes() if t.key in (named & shown or named))
    return own[0] if own else ""
