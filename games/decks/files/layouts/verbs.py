"""Tables of verbs, whose cards may share a name and are told apart by their headers."""

import re
from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.decks.files.spelling import is_listed
from games.decks.words import plain

_PERSON = re.compile(
    r"(?:(?:je?|tu|ils?|elles?|on|[nv]ous|i|you|s?he|it|we|they|ou|yo|el|ella|[nv]osotros|ellos"
    r"|ich|du|er|sie|es|wir|ihr) ?)+"
)
_BASE = re.compile(r"infinitif|infinitive?|base\b|bv$|v1$|verbe?s?$|present")
_TENSE = re.compile(r"preterit|participe|participle|past\b|simple past|pp$|v[23]$")


def names_form(label: str) -> bool:
    words = plain(label[:40])
    return bool(_PERSON.fullmatch(words) or _BASE.match(words) or _TENSE.match(words))


def are_headers(labels: Sequence[str], lines: Sequence[Sequence[str]]) -> bool:
    """« je, tu, il… » over conjugated verbs. Over other words, they are a family of pronouns."""
    if sum(map(names_form, labels[1:])) < max(2, len(labels) // 2):
        return False
    stems = (Counter(text[:2].lower() for text in line if text) for line in lines)
    inflected = sum(max(each.values(), default=0) > 2 for each in stems)
    return not labels[0] or any(map(_BASE.match, map(plain, labels))) or inflected * 2 >= len(lines)


def starts_with_a_form(labels: Sequence[str]) -> bool:
    """Whether the first column is a card too: « go » before its preterite."""
    first, second = (plain(label) for label in labels[:2])
    return bool(_BASE.match(first) and _TENSE.match(second))


def first_form(rows: Sequence[Sequence[str]]) -> int | None:
    """In rows of English irregular verbs with no header, the place of the first of three forms."""
    sample = rows[:20]
    if not 3 <= len(rows[0]) <= 5:
        return None
    for place in reversed(range(len(rows[0]) - 2)):
        forms = [[_word(text) for text in row[place : place + 3]] for row in sample]
        alike = [three for three in forms if all(three) and three[0][0] == three[2][0]]
        if len(alike) * 5 < len(sample) * 4:
            continue
        # Only a verb has a form in -ing.
        verbs = sum(
            any(is_listed(f"{stem}ing", "en") for stem in (base, base[:-1], base + base[-1]))
            and is_listed(past, "en")
            for base, past, _participle in alike
        )
        if verbs * 5 >= len(sample) * 4:
            return place
    return None


def form_labels(width: int, first: int) -> list[str]:
    forms = [_("base form"), _("past simple"), _("past participle")]
    return [*[""] * first, *forms, _("translation"), ""][:width]


def _word(text: str) -> str:
    found = re.match(r"(?:to )?([a-z]{2,})\b", text.lower())
    return found[1] if found else ""
