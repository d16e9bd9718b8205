"""A deck's cards and families inside the site's sentences, as HTML."""

import re
from functools import lru_cache

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from games.decks.faces import FamilyFace
from games.decks.templatetags.cards import written
from games.decks.words import without_article
from games.socartes.table.faces import Face

# The same few names and sentences are marked up again at every move.
marked_up = lru_cache(maxsize=16_384, typed=True)(format_html)
_escaped = lru_cache(maxsize=256)(escape)

_SECOND_STOP = re.compile(r"([.?!…]</b>(?:\s?[”’»])?)\.")


def filled(sentence: str, **blanks: str) -> SafeString:
    """A name that ends a sentence brings its own stop, if it has one: « 52 av. J.-C. »."""
    return SafeString(_SECOND_STOP.sub(r"\1", _escaped(sentence) % blanks))


def card_name(face: Face, alone: bool = False) -> str:
    """« put (past simple) ». `alone` is for a sentence that does not say the family."""
    details = [_in_its_language("span", face.qualifier, face.family)] if face.qualifier else []
    return _detailed(bare_name(face), face, details, alone and face.name_recurs)


def name_and_clue(face: Face) -> str:
    """« 56 (7 × 8) », if the clue is short enough to be said in passing."""
    if face.family and not face.qualifier and (clue := face.family.caption(face.card)):
        said = _in_its_language("span", within_sentence(clue.rstrip("."), face.family), face.family)
        return _detailed(bare_name(face), face, [said], with_family=False)
    return card_name(face)


def shown_clue(face: Face) -> str:
    """The clue that a locked card shows, in quotes. Empty if it shows its picture."""
    clue = face.question.clue
    return clue and filled(_("“%(clue)s”"), clue=_in_its_language("b", clue, face.family))


def bare_name(face: Face) -> str:
    return _in_its_language("b", within_sentence(face.card.name, face.family), face.family)


def wish(face: Face, by_clue: bool, alone: bool = False, quoted: bool = False) -> str:
    """How a card is asked for. `quoted` is for a sentence that a clue would run into."""
    if not (by_clue and face.riddle):
        return card_name(face, alone)
    clue = _in_its_language("b", within_sentence(face.riddle, face.family), face.family)
    if quoted:
        clue = filled(_("“%(clue)s”"), clue=clue)
    elif face.riddle[-1] in ".?!…":  # a sentence of its own
        clue = filled(pgettext("inside a quotation", "‘%(clue)s’"), clue=clue)
    return _detailed(clue, face, [], alone and face.riddle_recurs)


def family_name(family: FamilyFace) -> str:
    return _in_its_language("b", family.name, family)


def the_family(family: FamilyFace, in_speech: bool = False) -> str:
    """“The Fruit family”. Only a name of one word can stand as an adjective."""
    name = family.name
    if name[:1].isupper() and " " not in name and without_article(name) == name:
        phrase = _("the %(name)s family")
    elif in_speech:
        phrase = pgettext("inside a quotation", "the family ‘%(name)s’")
    else:
        phrase = _("the family “%(name)s”")
    return filled(phrase, name=family_name(family))


def _detailed(words: str, face: Face, details: list[str], with_family: bool) -> str:
    if with_family and face.family:
        details = [*details, _in_its_language("span", face.family.name, face.family)]
    return marked_up("{} ({})", words, SafeString(", ".join(details))) if details else words


def within_sentence(words: str, family: FamilyFace | None) -> str:
    """« Le boulanger » loses its capital, but not « Le Havre », nor a lone “A minor”."""
    noun = without_article(words)
    if not family or noun == words or not noun[0].islower():
        return words
    if words.startswith("A "):
        texts = (text for card in family.cards for text in (card.name, card.clue))
        if not any(text != words and without_article(text) != text for text in texts):
            return words
    return words[0].lower() + words[1:]


def _in_its_language(tag: str, words: str, family: FamilyFace | None) -> str:
    """A deck in another language than the page's is hyphenated and read aloud in its own."""
    if family and family.language not in ("", get_language()):
        return marked_up('<{0} lang="{1}">{2}</{0}>', tag, family.language, written(words))
    return marked_up("<{0}>{1}</{0}>", tag, written(words))
